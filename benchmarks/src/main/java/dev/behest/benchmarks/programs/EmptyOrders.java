package dev.behest.benchmarks.programs;

import dev.behest.Data;
import dev.behest.Order;
import java.util.ArrayList;
import java.util.List;

/** Independent orders that do nothing but return their argument. */
public final class EmptyOrders {
  public static final int COUNT = 300_000;

  private EmptyOrders() {}

  @Order
  static int echo(int value) {
    return value;
  }

  public static void main(String[] args) {
    Rounds.time(EmptyOrders::round);
  }

  private static long round() {
    List<Data<Integer>> results = new ArrayList<>();
    for (int i = 0; i < COUNT; i++) {
      results.add(Data.of(echo(i)));
    }
    return results.stream().mapToLong(Data::get).sum();
  }
}
