package dev.behest.benchmarks.programs;

import dev.behest.Order;
import java.io.IOException;
import java.util.Arrays;

/** Passes one array of 1 GB in each of 100 rounds. It then waits for its counters to be read. */
public final class Iterations {
  public static final int ROUNDS = 100;
  public static final long BYTES = 1L << 30;

  private Iterations() {}

  @Order
  static double advance(double[] table, double state) {
    return state + table[(int) state];
  }

  public static void main(String[] args) throws IOException {
    double[] table = new double[(int) (BYTES / Double.BYTES)];
    Arrays.fill(table, 1);
    long start = System.nanoTime();
    double state = 0;
    while (state < ROUNDS) {
      state = advance(table, state);
    }
    System.out.println((int) state + " " + (System.nanoTime() - start) / 1e9);
    var _ = System.in.read();
  }
}
