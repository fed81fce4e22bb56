package dev.behest.samples.features;

import dev.behest.Order;

/** Tries every subset of the columns. A subset is a bit mask, with the first column in bit 0. */
public final class Search {
  /** About how many margins one leaf adds up, at least: enough to dwarf the cost of an order. */
  private static final long LEAST_WORK = 1L << 29;

  /** A large search has larger leaves, which fill a GPU, but none that takes over a second. */
  private static final long MOST_WORK = 1L << 33;

  private static final int MOST_MASKS = 1 << 23;
  private static final int ENOUGH_LEAVES = 128;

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

  public static int leafSize(Evidence evidence) {
    long size =
        Math.clamp(
            evidence.masks() / ENOUGH_LEAVES,
            LEAST_WORK / evidence.width(),
            MOST_WORK / evidence.width());
    size = Math.min(Math.min(size, MOST_MASKS), evidence.masks() / FEWEST_LEAVES);
    return (int) Long.highestOneBit(Math.max(1, size));
  }

  /** Tallies a range that came from halving. */
  public static Tally leaf(Evidence evidence, long from, long to) {
    if (to - from >= Leaf.SMALLEST) {
      return new Leaf(evidence, from, Math.toIntExact(to - from)).tally();
    }
    Tally tally = new Tally(evidence.columns(), 0, 0);
    for (long mask = from; mask < to; mask++) {
      int correct = evidence.correctRows(mask);
      Tally one = new Tally(evidence.columns(), 1, correct);
      one.offer(mask, correct);
      tally = tally.merge(one);
    }
    return tally;
  }
}
