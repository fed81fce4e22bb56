package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.Kernel.Need;
import java.util.Set;

/** The C that a kernel starts with. */
final class Prelude {
  private static final String ALWAYS =
      """
      #pragma OPENCL FP_CONTRACT OFF

      typedef struct {
        global void* data;
        int length;
      } Array;

      Array array(global void* data, int length) {
        Array made = {data, length};
        return made;
      }

      """;

  /**
   * C leaves a conversion out of range undefined. The remainder is long division, each step of
   * which is exact, because drivers' fmod goes wrong on huge quotients.
   */
  private static final String FOR_EACH_REAL =
      """
      int REAL_to_int(REAL x) {
        return x != x ? 0 : x >= 0x1p31f ? INT_MAX : x <= -0x1p31f ? INT_MIN : (int) x;
      }

      long REAL_to_long(REAL x) {
        return x != x ? 0 : x >= 0x1p63f ? LONG_MAX : x <= -0x1p63f ? LONG_MIN : (long) x;
      }

      REAL REAL_remainder(REAL x, REAL y) {
        if (!isfinite(x) || y != y || y == 0) return NAN;
        REAL rest = fabs(x), divisor = fabs(y), step = divisor;
        while (step + step <= rest) step += step;
        for (; rest >= divisor; step *= 0.5f) {
          if (rest >= step) rest -= step;
        }
        return copysign(rest, x);
      }

      """;

  private Prelude() {}

  static String of(Set<Need> needs) {
    var text = new StringBuilder(ALWAYS);
    if (needs.contains(Need.EXACT_FLOATS)) {
      text.append(FOR_EACH_REAL.replace("REAL", "float"));
    }
    if (needs.contains(Need.DOUBLES)) {
      text.append("#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n\n");
      text.append(FOR_EACH_REAL.replace("REAL", "double"));
    }
    return text.toString();
  }
}
