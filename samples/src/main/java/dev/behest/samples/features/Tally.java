package dev.behest.samples.features;

import java.util.Arrays;

/** What a range of subsets came to: their number, their total, and the best of each size. */
public final class Tally {
  /** A set of columns, and how many rows it classifies correctly. */
  public record Subset(long mask, int correct) {}

  private long subsets;
  private long totalCorrect;

  /** By number of columns; -1 until a subset of that size is seen. */
  private final int[] bestCorrect;

  private final long[] bestMask;

  /** Its best are yet to be offered. */
  Tally(int columns, long subsets, long totalCorrect) {
    this.subsets = subsets;
    this.totalCorrect = totalCorrect;
    bestCorrect = new int[columns + 1];
    bestMask = new long[columns + 1];
    Arrays.fill(bestCorrect, -1);
  }

  /** The empty subset does not count, so offering it takes it out of the totals. */
  void offer(long mask, int correct) {
    if (mask == 0) {
      subsets--;
      totalCorrect -= correct;
    } else {
      offer(Long.bitCount(mask), mask, correct);
    }
  }

  /** Returns the tally of both ranges, and changes neither. */
  public Tally merge(Tally other) {
    var merged =
        new Tally(bestMask.length - 1, subsets + other.subsets, totalCorrect + other.totalCorrect);
    for (int size = 1; size < bestMask.length; size++) {
      merged.offer(size, bestMask[size], bestCorrect[size]);
      merged.offer(size, other.bestMask[size], other.bestCorrect[size]);
    }
    return merged;
  }

  private void offer(int size, long mask, int correct) {
    if (correct > bestCorrect[size] || (correct == bestCorrect[size] && mask < bestMask[size])) {
      bestCorrect[size] = correct;
      bestMask[size] = mask;
    }
  }

  public long subsets() {
    return subsets;
  }

  /** The sum of the values of all subsets, in which a skipped or repeated range shows. */
  public long totalCorrect() {
    return totalCorrect;
  }

  /** The subset with the most correct rows, then the fewest columns, then the smallest mask. */
  public Subset best() {
    int best = 1;
    for (int size = 2; size < bestMask.length; size++) {
      if (bestCorrect[size] > bestCorrect[best]) {
        best = size;
      }
    }
    return bestOfSize(best);
  }

  Subset bestOfSize(int size) {
    return new Subset(bestMask[size], bestCorrect[size]);
  }
}
