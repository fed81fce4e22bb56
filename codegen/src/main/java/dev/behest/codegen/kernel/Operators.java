package dev.behest.codegen.kernel;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Java's operators in C, as templates in which {@code $0}, {@code $1} and {@code $2} are the
 * operands. Integer arithmetic is unsigned, because signed overflow is undefined in C.
 */
final class Operators implements Opcodes {
  private Operators() {}

  static String fill(String template, List<String> operands) {
    String text = template;
    for (int i = operands.size() - 1; i >= 0; i--) {
      text = text.replace("$" + i, operands.get(i));
    }
    return text;
  }

  /** Returns the value that an instruction pushes, or null if it is no operator. */
  static @Nullable String value(int opcode) {
    return switch (opcode) {
      case IADD -> "as_int((uint) $0 + (uint) $1)";
      case ISUB -> "as_int((uint) $0 - (uint) $1)";
      case IMUL -> "as_int((uint) $0 * (uint) $1)";
      case INEG -> "as_int(-(uint) $0)";
      case IDIV -> "$1 == -1 ? as_int(-(uint) $0) : $0 / $1";
      case ISHL -> "as_int((uint) $0 << ($1 & 31))";
      case ISHR -> "$0 >> ($1 & 31)";
      case IUSHR -> "as_int((uint) $0 >> ($1 & 31))";
      case LADD -> "as_long((ulong) $0 + (ulong) $1)";
      case LSUB -> "as_long((ulong) $0 - (ulong) $1)";
      case LMUL -> "as_long((ulong) $0 * (ulong) $1)";
      case LNEG -> "as_long(-(ulong) $0)";
      case LDIV -> "$1 == -1 ? as_long(-(ulong) $0) : $0 / $1";
      case LSHL -> "as_long((ulong) $0 << ($1 & 63))";
      case LSHR -> "$0 >> ($1 & 63)";
      case LUSHR -> "as_long((ulong) $0 >> ($1 & 63))";
      case IREM, LREM -> "$1 == -1 ? 0 : $0 % $1";
      case IAND, LAND -> "$0 & $1";
      case IOR, LOR -> "$0 | $1";
      case IXOR, LXOR -> "$0 ^ $1";
      case FADD, DADD -> "$0 + $1";
      case FSUB, DSUB -> "$0 - $1";
      case FMUL, DMUL -> "$0 * $1";
      case FDIV, DDIV -> "$0 / $1";
      case FNEG, DNEG -> "-$0";
      case FREM -> "float_remainder($0, $1)";
      case DREM -> "double_remainder($0, $1)";
      case I2L -> "(long) $0";
      case I2F, L2F, D2F -> "(float) $0";
      case I2D, L2D, F2D -> "(double) $0";
      case L2I -> "as_int((uint) $0)";
      case I2B -> "as_char((uchar) $0)";
      case I2S -> "as_short((ushort) $0)";
      case I2C -> "(ushort) $0";
      case F2I -> "float_to_int($0)";
      case F2L -> "float_to_long($0)";
      case D2I -> "double_to_int($0)";
      case D2L -> "double_to_long($0)";
      case LCMP -> "$0 > $1 ? 1 : $0 == $1 ? 0 : -1";
      case FCMPL, DCMPL -> "BELOW($1, $0) ? 1 : EQUAL($0, $1) ? 0 : -1";
      case FCMPG, DCMPG -> "BELOW($0, $1) ? -1 : EQUAL($0, $1) ? 0 : 1";
      case ARRAYLENGTH -> "$0.length";
      case IALOAD, LALOAD, FALOAD, DALOAD, BALOAD, CALOAD, SALOAD ->
          "LOAD(" + elementType(opcode) + ", $0, $1)";
      case AALOAD -> "follow(heap, $0.data + 8 * (ulong) $1)";
      default -> null;
    };
  }

  /** Returns the type of what an instruction loads from an array of primitives, or stores there. */
  static String elementType(int opcode) {
    return switch (opcode) {
      case IALOAD, IASTORE -> "int";
      case LALOAD, LASTORE -> "long";
      case FALOAD, FASTORE -> "float";
      case DALOAD, DASTORE -> "double";
      case BALOAD, BASTORE -> "char";
      case CALOAD, CASTORE -> "ushort";
      case SALOAD, SASTORE -> "short";
      default -> throw new IllegalArgumentException("Not an array access: " + opcode);
    };
  }

  /** Whether the instruction's first two operands are an array and an index. */
  static boolean isAccess(int opcode) {
    return (opcode >= IALOAD && opcode <= SALOAD) || (opcode >= IASTORE && opcode <= SASTORE);
  }

  /** Returns the condition under which an instruction throws, or null if it never does. */
  static @Nullable String fault(int opcode) {
    if (isAccess(opcode)) {
      return "(uint) $1 >= (uint) $0.length"; // A null array has length 0.
    }
    return switch (opcode) {
      case IDIV, IREM, LDIV, LREM -> "$1 == 0";
      case ARRAYLENGTH, GETFIELD, PUTFIELD, INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE ->
          "IS_NULL($0)";
      default -> null;
    };
  }

  /** Returns the condition under which a jump is taken. */
  static String condition(int opcode) {
    return switch (opcode) {
      case GOTO -> "1";
      case IFEQ -> "$0 == 0";
      case IFNE -> "$0 != 0";
      case IFLT -> "$0 < 0";
      case IFGE -> "$0 >= 0";
      case IFGT -> "$0 > 0";
      case IFLE -> "$0 <= 0";
      case IF_ICMPEQ -> "$0 == $1";
      case IF_ICMPNE -> "$0 != $1";
      case IF_ICMPLT -> "$0 < $1";
      case IF_ICMPGE -> "$0 >= $1";
      case IF_ICMPGT -> "$0 > $1";
      case IF_ICMPLE -> "$0 <= $1";
      case IF_ACMPEQ -> "SAME($0, $1)";
      case IF_ACMPNE -> "!SAME($0, $1)";
      case IFNULL -> "IS_NULL($0)";
      case IFNONNULL -> "!IS_NULL($0)";
      default -> throw new IllegalArgumentException("Not a jump: " + opcode);
    };
  }

  /** Returns what an instruction with no operand pushes, or null if that is nothing or an int. */
  static @Nullable String constant(int opcode) {
    return switch (opcode) {
      case ACONST_NULL -> Kind.REFERENCE.zero();
      case LCONST_0, FCONST_0, DCONST_0 -> "0";
      case LCONST_1, FCONST_1, DCONST_1 -> "1";
      case FCONST_2 -> "2";
      default -> null;
    };
  }

  /** Writes a number by its bits, which no compiler can round. */
  static String literal(Number number) {
    return switch (number) {
      case Long l -> "as_long(0x%xUL)".formatted(l);
      case Float f -> "as_float(0x%xU)".formatted(Float.floatToRawIntBits(f));
      case Double d -> "as_double(0x%xUL)".formatted(Double.doubleToRawLongBits(d));
      default -> "as_int(0x%xU)".formatted(number.intValue());
    };
  }
}
