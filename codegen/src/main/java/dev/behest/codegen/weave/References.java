package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.classes.Instructions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Gives each of a class's method references to a procedure a method to go through, as a lambda has,
 * so that there is a call to weave.
 */
final class References {
  private record Reference(Handle procedure, String factory) {}

  private final Map<Reference, Handle> vias = new HashMap<>();
  private final List<MethodNode> methods = new ArrayList<>();

  References(ClassNode type, JobCode code) {
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode insn : method.instructions.toArray()) {
        MethodInsnNode call = Instructions.lambdaBody(insn);
        if (call != null
            && insn instanceof InvokeDynamicInsnNode lambda
            && lambda.bsm.getName().equals("metafactory")
            && code.orderedBy(call) != null) {
          vias.computeIfAbsent(
              new Reference((Handle) lambda.bsmArgs[1], lambda.desc), _ -> add(type, lambda, call));
        }
      }
    }
  }

  private Handle add(ClassNode type, InvokeDynamicInsnNode lambda, MethodInsnNode call) {
    List<Type> parameters = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (call.getOpcode() != INVOKESTATIC) {
      Type[] bound = Type.getArgumentTypes(lambda.desc);
      parameters.addFirst(bound.length > 0 ? bound[0] : Type.getObjectType(call.owner));
    }
    Type result = Type.getReturnType(call.desc);
    MethodNode via =
        new MethodNode(
            ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC,
            Bridges.ACCESSOR_PREFIX + "reference" + methods.size(),
            Type.getMethodDescriptor(result, parameters.toArray(Type[]::new)),
            null,
            null);
    Label start = new Label();
    via.visitLabel(start);
    via.visitLineNumber(Math.max(0, Instructions.lineOf(lambda)), start);
    int slot = 0;
    for (Type parameter : parameters) {
      via.visitVarInsn(parameter.getOpcode(ILOAD), slot);
      slot += parameter.getSize();
    }
    call.accept(via);
    via.visitInsn(result.getOpcode(IRETURN));
    via.visitMaxs(Math.max(slot, 2), slot);
    methods.add(via);
    return new Handle(
        H_INVOKESTATIC, type.name, via.name, via.desc, (type.access & ACC_INTERFACE) != 0);
  }

  List<MethodNode> methods() {
    return methods;
  }

  /** Returns null unless the lambda is a reference to a procedure. */
  @Nullable Handle via(Handle implementation, String factory) {
    return vias.get(new Reference(implementation, factory));
  }

  ClassReader addTo(ClassReader reader) {
    if (methods.isEmpty()) {
      return reader;
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(
        new ClassVisitor(ASM9, writer) {
          @Override
          public void visitEnd() {
            methods.forEach(method -> method.accept(writer));
            super.visitEnd();
          }
        },
        0);
    return new ClassReader(writer.toByteArray());
  }
}
