package dev.behest.client.scout;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;

import dev.behest.hook.Hooks;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The JVM's arithmetic and conversions, on boxes. */
public final class Arithmetic {
  private Arithmetic() {}

  /** Converts as a cast between primitive types does. A boolean counts as 0 or 1. */
  public static Object convert(@Nullable Object boxed, Class<?> type) {
    return convert(boxed, Type.getType(type).getSort());
  }

  static Object convert(@Nullable Object boxed, int sort) {
    Number number = numberOf(boxed);
    return switch (sort) {
      case Type.BYTE -> number.byteValue();
      case Type.SHORT -> number.shortValue();
      case Type.CHAR -> (char) number.intValue();
      case Type.INT -> number.intValue();
      case Type.LONG -> number.longValue();
      case Type.FLOAT -> number.floatValue();
      case Type.DOUBLE -> number.doubleValue();
      default -> number.intValue() != 0;
    };
  }

  /** {@code operation} is an opcode or a method handle. */
  public static Object apply(Object operation, List<@Nullable Object> operands) throws Throwable {
    if (operation instanceof MethodHandle function) {
      List<Object> arguments = new ArrayList<>();
      for (Object operand : operands) {
        arguments.add(convert(operand, function.type().parameterType(arguments.size())));
      }
      return function.invokeWithArguments(arguments);
    }
    return apply((Integer) operation, numberOf(operands.getFirst()), numberOf(operands.getLast()));
  }

  static Object apply(int opcode, Number a, Number b) {
    // Each operation has its opcodes side by side: for int, long, and if it can, float and double.
    return switch (opcode < ISHL ? opcode % 4 : opcode % 2) {
      case 0 -> ofInts(opcode, a.intValue(), b.intValue());
      case 1 -> ofLongs(opcode - 1, a.longValue(), b.longValue());
      // A double has over twice a float's digits, so rounding twice gives the float's own result.
      case 2 -> (float) ofDoubles(opcode - 2, a.floatValue(), b.floatValue());
      default -> ofDoubles(opcode - 3, a.doubleValue(), b.doubleValue());
    };
  }

  private static Number numberOf(@Nullable Object boxed) {
    return requireNonNull(boxed) instanceof Number number ? number : (Number) Hooks.intOf(boxed);
  }

  private static int ofInts(int opcode, int a, int b) {
    return switch (opcode) {
      case ISHL -> a << b;
      case ISHR -> a >> b;
      case IUSHR -> a >>> b;
      default -> (int) ofLongs(opcode, a, b);
    };
  }

  private static long ofLongs(int intOpcode, long a, long b) {
    return switch (intOpcode) {
      case IADD -> a + b;
      case ISUB -> a - b;
      case IMUL -> a * b;
      case IDIV -> a / b;
      case IREM -> a % b;
      case INEG -> -a;
      case ISHL -> a << b;
      case ISHR -> a >> b;
      case IUSHR -> a >>> b;
      case IAND -> a & b;
      case IOR -> a | b;
      case IXOR -> a ^ b;
      default -> throw new IllegalArgumentException("Not arithmetic: " + intOpcode);
    };
  }

  private static double ofDoubles(int intOpcode, double a, double b) {
    return switch (intOpcode) {
      case IADD -> a + b;
      case ISUB -> a - b;
      case IMUL -> a * b;
      case IDIV -> a / b;
      case IREM -> a % b;
      case INEG -> -a;
      default -> throw new IllegalArgumentException("Not arithmetic: " + intOpcode);
    };
  }
}
