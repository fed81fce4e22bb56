package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.V1_7;

import dev.behest.hook.Checkpoints;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Puts a {@link Checkpoints checkpoint} before each jump back, and each method's call of itself.
 */
final class CheckpointWeaver extends ClassVisitor {
  private static final Handle BOOTSTRAP =
      new Handle(
          H_INVOKESTATIC,
          Type.getInternalName(Checkpoints.class),
          "link",
          MethodType.methodType(
                  CallSite.class, MethodHandles.Lookup.class, String.class, MethodType.class)
              .toMethodDescriptorString(),
          false);

  private final Set<String> tooLong;
  private String className = "";
  private boolean hasDynamicCalls;

  /** Leaves out the methods in {@code tooLong}, by name and descriptor. */
  CheckpointWeaver(ClassVisitor next, Set<String> tooLong) {
    super(ASM9, next);
    this.tooLong = tooLong;
  }

  @Override
  public void visit(
      int version, int access, String name, String generic, String parent, String[] interfaces) {
    className = name;
    hasDynamicCalls = (version & 0xFFFF) >= V1_7;
    super.visit(version, access, name, generic, parent, interfaces);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String descriptor, String generic, String[] exceptions) {
    MethodVisitor next = super.visitMethod(access, method, descriptor, generic, exceptions);
    if (!hasDynamicCalls || method.equals("<clinit>") || tooLong.contains(method + descriptor)) {
      return next;
    }
    return new MethodVisitor(ASM9, next) {
      private final Set<Label> passed = new HashSet<>();

      @Override
      public void visitLabel(Label label) {
        passed.add(label);
        super.visitLabel(label);
      }

      @Override
      public void visitJumpInsn(int opcode, Label target) {
        if (passed.contains(target)) {
          super.visitInvokeDynamicInsn("checkpoint", "()V", BOOTSTRAP);
        }
        super.visitJumpInsn(opcode, target);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String called, boolean isInterface) {
        if (owner.equals(className) && name.equals(method) && called.equals(descriptor)) {
          super.visitInvokeDynamicInsn("checkpoint", "()V", BOOTSTRAP);
        }
        super.visitMethodInsn(opcode, owner, name, called, isInterface);
      }
    };
  }
}
