package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.Kernel.Need;
import java.util.Set;

/** The C that a kernel starts with. */
final class Prelude {
  private static final String ALWAYS =
      """
      #pragma OPENCL FP_CONTRACT OFF

      typedef struct {
        global char* data;
        void* own;
        int length;
      } Ref;

      Ref ref(global char* data, int length) {
        Ref made = {data, 0, length};
        return made;
      }

      Ref target(global char* heap, ulong bits) {
        return ref(heap + 8 * (ulong) (uint) bits, (int) (bits >> 32));
      }

      Ref follow(global char* heap, global char* slot) {
        return target(heap, *(global ulong*) slot);
      }

      // A huge number is whole already, and PoCL miscompiles rounding one that is a constant.
      #define WHOLE(round, x) (fabs(x) < (sizeof(x) == 4 ? 0x1p23f : 0x1p52f) ? round(x) : x)

      // LLVM 15 takes x > 0 ? 0 : x for a minimum, and may then choose the other zero.
      // Adding zero keeps it from seeing that what is compared is what is chosen.
      // NVIDIA's compiler finds -1 < fabs(x) true of a NaN, unless that is ruled out first.
      #define BELOW(a, b) (a == a && b == b && a + 0 < b + 0)
      #define EQUAL(a, b) (a + 0 == b + 0)

      // PoCL's vectorizer has lost the first value of an element that a loop keeps updating.
      #ifdef POCL_DEVICE_ADDRESS_BITS
      #define STORING_LOOP __asm__ volatile("")
      #else
      #define STORING_LOOP
      #endif

      #define SHORTEST(rows) ((global int*) rows.data)[-2]
      #define IS_NULL(a) (a.data == heap && !a.own)
      #define SAME(a, b) (a.data == b.data && a.own == b.own)
      """;

  private static final String GLOBAL_ARRAYS =
      """
      #define LOAD(T, a, i) ((global T*) a.data)[i]
      #define STORE(T, a, i, v) ((global T*) a.data)[i] = v

      """;

  /** An array that the kernel made is in another address space, which no one pointer can span. */
  private static final String ANY_ARRAYS =
      """
      #define LOAD(T, a, i) (a.own ? ((T*) a.own)[i] : ((global T*) a.data)[i])
      #define STORE(T, a, i, v) if (a.own) ((T*) a.own)[i] = v; else ((global T*) a.data)[i] = v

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

  static String of(Set<Need> needs, boolean hasLocalArrays) {
    var text = new StringBuilder(ALWAYS + (hasLocalArrays ? ANY_ARRAYS : GLOBAL_ARRAYS));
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
