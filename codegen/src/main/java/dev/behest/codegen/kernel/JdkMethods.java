package dev.behest.codegen.kernel;

import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's methods that a kernel may call: those whose results are specified to the bit. Most are
 * translated from their own bytecode. The rest are native, or have an instruction on devices.
 *
 * <p>Methods that show a NaN's raw bits ({@code doubleToRawLongBits}, {@code copySign}) are left
 * out, since those bits differ between processors.
 */
final class JdkMethods {
  private static final Set<String> BOXES =
      Set.of("Boolean", "Byte", "Short", "Character", "Integer", "Long", "Float", "Double");

  private static final Pattern EXACT_MATH =
      Pattern.compile(
          "abs|min|max|clamp|(floor|ceil)(Div|Mod)|\\w+Exact|\\w+High|multiplyFull|to(Radians|Degrees)");

  private static final Set<String> INEXACT_MATH =
      Set.of(
          "exp", "expm1", "log", "log10", "log1p", "cbrt", "sin", "cos", "tan", "asin", "acos",
          "atan", "sinh", "cosh", "tanh");

  private JdkMethods() {}

  /** Returns a template for a method of {@code Math} that a device rounds its own way, or null. */
  static @Nullable String approximately(String owner, String name) {
    if (!owner.equals("java/lang/Math")) {
      return null;
    }
    return switch (name) {
      // C makes these 1.
      case "pow" -> "$1 != $1 || (fabs($0) == 1 && isinf($1)) ? NAN : pow($0, $1)";
      case "atan2", "hypot" -> name + "($0, $1)";
      default -> INEXACT_MATH.contains(name) ? name + "($0)" : null;
    };
  }

  /** Whether the method's bytecode is all there is to it. The JVM has its own {@code Math.sin}. */
  static boolean meansItsBytecode(String owner, String name) {
    String type = typeOf(owner);
    return type.equals("Math") ? EXACT_MATH.matcher(name).matches() : BOXES.contains(type);
  }

  /** Returns a template for the method's result, as in {@link Operators}, or null. */
  static @Nullable String inC(String owner, String name, String descriptor) {
    return switch (typeOf(owner)
        + "."
        + name
        + descriptor.substring(0, descriptor.indexOf(')') + 1)) {
      case "Integer.bitCount(I)", "Long.bitCount(J)" -> "(int) popcount($0)";
      case "Integer.numberOfLeadingZeros(I)", "Long.numberOfLeadingZeros(J)" -> "(int) clz($0)";
      case "Integer.numberOfTrailingZeros(I)" -> "(int) popcount(~(uint) $0 & ((uint) $0 - 1))";
      case "Long.numberOfTrailingZeros(J)" -> "(int) popcount(~(ulong) $0 & ((ulong) $0 - 1))";
      case "Float.intBitsToFloat(I)" -> "as_float($0)";
      case "Double.longBitsToDouble(J)" -> "as_double($0)";
      case "Float.floatToIntBits(F)" -> "$0 != $0 ? 0x7fc00000 : as_int($0)";
      case "Double.doubleToLongBits(D)" -> "$0 != $0 ? 0x7ff8000000000000L : as_long($0)";
      case "Math.abs(F)", "Math.abs(D)" -> "fabs($0)";
      case "Math.sqrt(D)" -> "sqrt($0)";
      case "Math.floor(D)" -> "WHOLE(floor, $0)";
      case "Math.ceil(D)" -> "WHOLE(ceil, $0)";
      case "Math.rint(D)" -> "WHOLE(rint, $0)";
      case "Math.fma(FFF)", "Math.fma(DDD)" -> "fma($0, $1, $2)";
      case "Math.signum(F)", "Math.signum(D)" -> "BELOW(0, $0) ? 1 : BELOW($0, 0) ? -1 : $0";
      case "Math.round(F)" -> "float_to_int(WHOLE(floor, $0) + ($0 - WHOLE(floor, $0) >= 0.5f))";
      case "Math.round(D)" -> "double_to_long(WHOLE(floor, $0) + ($0 - WHOLE(floor, $0) >= 0.5))";
      // C's fmin and fmax drop a NaN, and need not order the zeros.
      case "Math.min(FF)", "Math.min(DD)" ->
          "$0 != $0 || BELOW($0, $1) || (EQUAL($0, $1) && signbit($0)) ? $0 : $1";
      case "Math.max(FF)", "Math.max(DD)" ->
          "$0 != $0 || BELOW($1, $0) || (EQUAL($0, $1) && signbit($1)) ? $0 : $1";
      default -> null;
    };
  }

  private static String typeOf(String owner) {
    return owner.replaceFirst("^java/lang/(Strict)?", "");
  }
}
