package dev.behest.benchmarks.programs;

import dev.behest.Order;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Five jobs of 50 to 100 s on one slot, made of timed waits. Each prints its answer and seconds.
 */
public final class Shapes {
  public static final List<String> NAMES =
      List.of("sweep", "tree", "rounds", "wavefront", "pipelines");

  private Shapes() {}

  public static void main(String[] args) {
    long start = System.nanoTime();
    long answer =
        switch (args[0]) {
          case "sweep" -> sweep();
          case "tree" -> tree(0, 160);
          case "rounds" -> rounds();
          case "wavefront" -> wavefront();
          case "pipelines" -> pipelines();
          default -> warmUp();
        };
    System.out.println(answer + " " + (System.nanoTime() - start) / 1e9);
  }

  private static long warmUp() {
    long sum = 0;
    for (int i = 0; i < 1000; i++) {
      sum += step(i, 5);
    }
    return sum;
  }

  /** Independent orders, of which the longest takes thirty times the shortest. */
  private static long sweep() {
    long sum = 0;
    for (int i = 0; i < 90; i++) {
      sum += step(i, 60 + (long) Math.pow(i * 37 % 90, 3) / 380);
    }
    return sum;
  }

  /** A lopsided recursion, whose joins are longer the higher they are. */
  @Order
  static long tree(int from, int to) {
    if (to - from == 1) {
      pause(450);
      return from;
    }
    int cut = from + Math.max(1, (to - from) / 3);
    long left = tree(from, cut);
    long right = tree(cut, to);
    long sum = Math.addExact(left, right);
    pause(10L * (to - from));
    return sum;
  }

  /** A loop that uses each result at once, and so must run ahead, with a serial step each round. */
  private static long rounds() {
    long state = 1;
    for (int round = 0; round < 8; round++) {
      Total total = new Total();
      for (int block = 0; block < 24; block++) {
        total.add(step(state + block, 240));
      }
      pause(500);
      state = total.value;
    }
    return state;
  }

  private static final class Total {
    long value;

    void add(long term) {
      value = 31 * value + term;
    }
  }

  /** Each cell needs the one above it and the one to its left. */
  private static long wavefront() {
    long[] row = new long[14];
    for (int y = 0; y < 14; y++) {
      long left = y;
      for (int x = 0; x < row.length; x++) {
        left = cell(left, row[x]);
        row[x] = left;
      }
    }
    return row[row.length - 1];
  }

  /** Thirteen chains that pass 100 KB along, and are folded by another chain. */
  private static long pipelines() {
    long total = 0;
    for (int i = 0; i < 13; i++) {
      total = fold(total, refine(refine(refine(load(i)))));
    }
    return total;
  }

  @Order
  static long step(long seed, long millis) {
    pause(millis);
    return seed % 1009;
  }

  @Order
  static long cell(long left, long above) {
    pause(250);
    return (left + 3 * above) % 1009;
  }

  @Order
  static long[] load(int seed) {
    pause(1200);
    return new SplittableRandom(seed).longs(12_500).toArray();
  }

  @Order
  static long[] refine(long[] numbers) {
    pause(1900);
    long[] next = new long[numbers.length];
    for (int i = 0; i < next.length; i++) {
      next[i] = 3 * numbers[i] + i;
    }
    return next;
  }

  @Order
  static long fold(long total, long[] numbers) {
    pause(600);
    return total + numbers[numbers.length - 1];
  }

  static void pause(long millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
