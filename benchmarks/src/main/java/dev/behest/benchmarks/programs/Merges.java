package dev.behest.benchmarks.programs;

import dev.behest.Order;
import java.util.SplittableRandom;

/**
 * Makes 24 blocks of 8 MB, merges them in threes, and compares the merged blocks in pairs. It
 * prints its answer and seconds.
 */
public final class Merges {
  private static final int LENGTH = 1_000_000;

  private Merges() {}

  public static void main(String[] args) {
    long start = System.nanoTime();
    long answer = 0;
    for (int i = 0; i < 24; i += 6) {
      answer +=
          compare(
              merge(block(i), block(i + 1), block(i + 2)),
              merge(block(i + 3), block(i + 4), block(i + 5)));
    }
    System.out.println(answer + " " + (System.nanoTime() - start) / 1e9);
  }

  @Order
  static long[] block(int seed) {
    Shapes.pause(300);
    return new SplittableRandom(seed).longs(LENGTH).toArray();
  }

  @Order
  static long[] merge(long[] first, long[] second, long[] third) {
    Shapes.pause(200);
    long[] merged = new long[LENGTH];
    for (int i = 0; i < LENGTH; i++) {
      merged[i] = Math.max(first[i], Math.max(second[i], third[i]));
    }
    return merged;
  }

  @Order
  static int compare(long[] one, long[] other) {
    Shapes.pause(200);
    int larger = 0;
    for (int i = 0; i < LENGTH; i++) {
      larger += one[i] > other[i] ? 1 : 0;
    }
    return larger;
  }
}
