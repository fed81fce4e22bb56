package dev.behest.benchmarks.drivers;

import dev.behest.Order;

/** The small program whose start is timed. */
public final class FirstResult {
  private FirstResult() {}

  @Order
  static int next(int value) {
    return value + 1;
  }

  public static void main(String[] args) {
    System.out.println(next(0));
  }
}
