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

  private Tally(int columns) {
    bestCorrect = new int[columns + 1];
    bestMask = new long[columns + 1];
    Arrays.fill(bestCorrect, -1);
  }

  /** Tallies the values of consecutive masks. The empty subset does not count. */
  static Tally of(int columns, long firstMask, int[] correct) {
    var tally = new Tally(columns);
    for (int i = firstMask == 0 ? 1 : 0; i < correct.length; i++) {
      tally.subsets++;
      tally.totalCorrect += correct[i];
      tally.offer(Long.bitCount(firstMask + i), firstMask + i, correct[i]);
    }
    return tally;
  }

  /** Returns the tally of both ranges, and changes neither. */
  public Tally merge(Tally other) {
    var merged = new Tally(bestMask.length - 1);
    merged.subsets = subsets + other.subsets;
    merged.totalCorrect = totalCorrect + other.totalCorrect;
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
