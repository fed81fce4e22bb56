package dev.behest.codegen.classes;

import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.behest.Orders;
import java.lang.invoke.MethodHandleInfo;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Small facts about single instructions. */
public final class Instructions {
  private Instructions() {}

  /** The call that a lambda or method reference makes, or null if the instruction makes neither. */
  public static @Nullable MethodInsnNode lambdaBody(AbstractInsnNode insn) {
    return insn instanceof InvokeDynamicInsnNode lambda
            && lambda.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
            && lambda.bsmArgs[1] instanceof Handle body
        ? new MethodInsnNode(
            opcodeOf(body.getTag()),
            body.getOwner(),
            body.getName(),
            body.getDesc(),
            body.isInterface())
        : null;
  }

  /** The same for a lambda that has been linked. */
  public static MethodInsnNode lambdaBody(MethodHandleInfo body) {
    return new MethodInsnNode(
        opcodeOf(body.getReferenceKind()),
        Type.getInternalName(body.getDeclaringClass()),
        body.getName(),
        body.getMethodType().toMethodDescriptorString(),
        body.getDeclaringClass().isInterface());
  }

  /** The source line, or -1. */
  public static int lineOf(AbstractInsnNode insn) {
    for (AbstractInsnNode at = insn; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode number) {
        return number.line;
      }
    }
    return -1;
  }

  public static boolean readsClock(MethodInsnNode call) {
    return call.owner.equals("java/lang/System")
        ? call.name.equals("nanoTime") || call.name.equals("currentTimeMillis")
        : call.owner.startsWith("java/time/") && call.name.equals("now");
  }

  /** How a message names a class. */
  public static String simpleName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1).replace('$', '.');
  }

  /** How a message names what is called. */
  public static String nameOf(MethodInsnNode call) {
    String owner = simpleName(call.owner);
    return call.name.equals("<init>") ? "new " + owner : owner + "." + call.name;
  }

  private static int opcodeOf(int referenceKind) {
    return switch (referenceKind) {
      case H_INVOKESTATIC -> INVOKESTATIC;
      case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
      case H_INVOKEINTERFACE -> INVOKEINTERFACE;
      default -> INVOKESPECIAL;
    };
  }

  /** No program can tell whether, or when, such a call was made. */
  public static boolean reportsProgress(MethodInsnNode call) {
    return call.owner.equals(Type.getInternalName(Orders.class)) && call.name.equals("progress");
  }
}
