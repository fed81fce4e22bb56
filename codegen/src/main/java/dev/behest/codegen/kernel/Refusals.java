package dev.behest.codegen.kernel;

import static dev.behest.codegen.kernel.ClassFiles.simpleName;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** The instructions that a kernel cannot hold, and why, in the words of the source. */
final class Refusals implements Opcodes {
  private Refusals() {}

  static @Nullable String reason(AbstractInsnNode instruction) {
    return switch (instruction) {
      case FieldInsnNode field ->
          "uses the field %s.%s; copy it to a local variable outside the lambda"
              .formatted(simpleName(field.owner), field.name);
      case MethodInsnNode call when call.getOpcode() != INVOKESTATIC ->
          "calls %s.%s, which is not static".formatted(simpleName(call.owner), call.name);
      case LdcInsnNode constant when !(constant.cst instanceof Number) ->
          "uses a string or another constant that is not a number";
      default ->
          switch (instruction.getOpcode()) {
            case NEW -> "makes an object";
            case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> "makes an array";
            case INVOKEDYNAMIC -> "makes a string or a lambda, or switches on patterns";
            case AALOAD, AASTORE -> "uses an array of objects or of arrays";
            case CHECKCAST, INSTANCEOF -> "casts or tests an object";
            case MONITORENTER, MONITOREXIT -> "synchronizes";
            case JSR, RET -> "has a subroutine";
            default -> null;
          };
    };
  }
}
