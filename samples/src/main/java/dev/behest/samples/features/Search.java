package dev.behest.samples.features;

import dev.behest.Order;
import dev.behest.Parallel;

/** Tries every subset of the columns. A subset is a bit mask, with the first column in bit 0. */
public final class Search {
  /** About how many margins one leaf adds up: enough to dwarf the cost of an order. */
  private static final long LEAF_WORK = 1L << 28;

  /** Even a small search has this many leaves to share out. */
  private static final int FEWEST_LEAVES = 8;

  private Search() {}

  /** Tallies all subsets. */
  public static Tally all(Evidence evidence) {
    return search(evidence, 0, evidence.masks());
  }

  @Order
  static Tally search(Evidence evidence, long from, long to) {
    if (isLeaf(evidence, from, to)) {
      return leaf(evidence, from, to);
    }
    long middle = (from + to) / 2;
    var left = search(evidence, from, middle);
    var right = search(evidence, middle, to);
    return left.merge(right);
  }

  /** Whether a range of masks is small enough to run as it is. A larger one is halved. */
  public static boolean isLeaf(Evidence evidence, long from, long to) {
    return to - from <= leafSize(evidence);
  }

  /** How many orders {@link #all} makes. */
  public static long orders(Evidence evidence) {
    return 2 * (evidence.masks() / leafSize(evidence)) - 1;
  }

  private static long leafSize(Evidence evidence) {
    long size = Math.min(LEAF_WORK / evidence.width(), evidence.masks() / FEWEST_LEAVES);
    return Long.highestOneBit(Math.max(1, size));
  }

  /**
   * Tallies a range that came from halving, so that its masks differ only in their lowest bits.
   * Those bits are cut in three, each part with a table of partial sums that fits a CPU's cache. A
   * subset then costs two additions a margin, however many columns it has.
   */
  public static Tally leaf(Evidence evidence, long from, long to) {
    int size = Math.toIntExact(to - from);
    int bits = Integer.numberOfTrailingZeros(size);
    int part = bits / 3;
    int partMask = (1 << part) - 1;
    int rows = evidence.rows();
    int width = evidence.width();

    long[] low = evidence.partialSums(new long[width], 0, part);
    long[] mid = evidence.partialSums(new long[width], part, 2 * part);
    long[] high = evidence.partialSums(evidence.margins(from), 2 * part, bits);

    int[] correct = new int[size];
    Parallel.range(
        size,
        i -> {
          int l = (i & partMask) * width;
          int m = ((i >> part) & partMask) * width;
          int h = (i >> (2 * part)) * width;
          correct[i] = correctRows(low, l, mid, m, high, h, rows, width);
        });
    return Tally.of(evidence.columns(), from, correct);
  }

  /** Counts the rows whose margins are all positive. Sign bits stand in for branches. */
  private static int correctRows(
      long[] low, int l, long[] mid, int m, long[] high, int h, int rows, int width) {
    long correct = 0;
    if (width == rows) {
      // Two classes, so one margin a row: a flat loop, which the JIT compiler vectorizes.
      for (int at = 0; at < rows; at++) {
        correct += -(low[l + at] + mid[m + at] + high[h + at]) >>> 63;
      }
    } else {
      for (int row = 0; row < rows; row++) {
        long beatsAll = 1;
        for (int at = row; at < width; at += rows) {
          beatsAll &= -(low[l + at] + mid[m + at] + high[h + at]) >>> 63;
        }
        correct += beatsAll;
      }
    }
    return (int) correct;
  }
}
