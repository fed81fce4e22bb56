package dev.behest.codegen.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The types that the verifier sees on the stack before each instruction of the unwoven method. */
final class StackTypes {
  private final List<List<Type>> stacks = new ArrayList<>();
  private final BitSet beforeSuper = new BitSet();

  StackTypes(String owner, MethodNode method) {
    AnalyzerAdapter verifier =
        new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
    for (AbstractInsnNode insn : method.instructions) {
      beforeSuper.set(
          stacks.size(),
          verifier.locals != null && verifier.locals.contains(Opcodes.UNINITIALIZED_THIS));
      List<Type> stack = new ArrayList<>();
      for (Object slot : verifier.stack == null ? List.of() : verifier.stack) {
        // TOP is the second half of a long or a double.
        if (!slot.equals(Opcodes.TOP)) {
          stack.add(typeOf(slot));
        }
      }
      stacks.add(stack);
      insn.accept(verifier);
    }
  }

  List<Type> before(int index) {
    return stacks.get(index);
  }

  /** Whether this is in a constructor that has not yet called its superclass's. */
  boolean isBeforeSuper(int index) {
    return beforeSuper.get(index);
  }

  private static Type typeOf(Object slot) {
    if (slot.equals(Opcodes.INTEGER)) {
      return Type.INT_TYPE;
    } else if (slot.equals(Opcodes.LONG)) {
      return Type.LONG_TYPE;
    } else if (slot.equals(Opcodes.FLOAT)) {
      return Type.FLOAT_TYPE;
    } else if (slot.equals(Opcodes.DOUBLE)) {
      return Type.DOUBLE_TYPE;
    }
    return slot instanceof String name ? Type.getObjectType(name) : Type.getType(Object.class);
  }
}
