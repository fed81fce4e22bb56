package dev.behest.hook;

import static java.lang.Double.doubleToRawLongBits;
import static java.lang.Double.longBitsToDouble;

/** How the terms of a {@link Loop} are combined. A double goes as its bits. */
public enum Reduction {
  NONE(0),
  SUM(0),
  MIN(Long.MAX_VALUE),
  MAX(Long.MIN_VALUE),
  /**
   * The only one whose result depends on the grouping. Only -0.0 changes nothing it is added to.
   */
  SUM_DOUBLE(doubleToRawLongBits(-0.0)),
  MIN_DOUBLE(doubleToRawLongBits(Double.POSITIVE_INFINITY)),
  MAX_DOUBLE(doubleToRawLongBits(Double.NEGATIVE_INFINITY));

  private final long identity;

  Reduction(long identity) {
    this.identity = identity;
  }

  public long identity() {
    return identity;
  }

  long combine(long a, long b) {
    return switch (this) {
      case NONE, SUM -> a + b;
      case MIN -> Math.min(a, b);
      case MAX -> Math.max(a, b);
      case SUM_DOUBLE -> doubleToRawLongBits(longBitsToDouble(a) + longBitsToDouble(b));
      case MIN_DOUBLE -> doubleToRawLongBits(Math.min(longBitsToDouble(a), longBitsToDouble(b)));
      case MAX_DOUBLE -> doubleToRawLongBits(Math.max(longBitsToDouble(a), longBitsToDouble(b)));
    };
  }

  /** Combines the first {@code count} parts pairwise, and overwrites them. */
  public long combine(long[] parts, int count) {
    for (int left = count; left > 1; left = (left + 1) / 2) {
      for (int i = 0; i < left / 2; i++) {
        parts[i] = combine(parts[2 * i], parts[2 * i + 1]);
      }
      if (left % 2 == 1) {
        parts[left / 2] = parts[left - 1];
      }
    }
    return count == 0 ? identity : parts[0];
  }
}
