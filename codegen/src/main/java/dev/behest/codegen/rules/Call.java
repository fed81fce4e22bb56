package dev.behest.codegen.rules;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A call instruction, or the call that a method reference stands for, with its operands. */
record Call(int opcode, String owner, String name, String descriptor, List<Refs> operands) {
  boolean isStatic() {
    return opcode == Opcodes.INVOKESTATIC;
  }

  /** The receiver, or a static method's first argument. */
  Refs first() {
    return operands.isEmpty() ? Refs.NONE : operands.getFirst();
  }

  List<Refs> rest() {
    return operands.isEmpty() ? operands : operands.subList(1, operands.size());
  }

  Call on(Refs receiver) {
    List<Refs> narrowed = new ArrayList<>(operands);
    narrowed.set(0, receiver);
    return new Call(opcode, owner, name, descriptor, narrowed);
  }

  List<Type> operandTypes() {
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(descriptor)));
    if (!isStatic()) {
      types.addFirst(Type.getObjectType(owner));
    }
    return types;
  }
}
