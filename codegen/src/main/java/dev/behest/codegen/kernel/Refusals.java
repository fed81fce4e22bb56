package dev.behest.codegen.kernel;

import static dev.behest.codegen.classes.Instructions.simpleName;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** The instructions that a kernel cannot hold, and why, in the words of the source. */
final class Refusals implements Opcodes {
  private Refusals() {}

  static @Nullable String reason(AbstractInsnNode instruction) {
    return switch (instruction) {
      case FieldInsnNode field when field.getOpcode() == PUTSTATIC ->
          "sets the static field %s.%s".formatted(simpleName(field.owner), field.name);
      case FieldInsnNode field
          when field.getOpcode() == PUTFIELD
              && Kind.of(Type.getType(field.desc)) == Kind.REFERENCE ->
          "stores a reference in %s.%s".formatted(simpleName(field.owner), field.name);
      case LdcInsnNode constant when !(constant.cst instanceof Number) ->
          "uses a string or another constant that is not a number";
      default ->
          switch (instruction.getOpcode()) {
            case NEW -> "makes an object";
            case ANEWARRAY, MULTIANEWARRAY -> "makes an array of objects or of arrays";
            case INVOKEDYNAMIC -> "makes a string or a lambda, or switches on patterns";
            case AASTORE -> "stores a reference in an array";
            case CHECKCAST, INSTANCEOF -> "casts or tests an object";
            case MONITORENTER, MONITOREXIT -> "synchronizes";
            case JSR, RET -> "has a subroutine";
            default -> null;
          };
    };
  }
}
