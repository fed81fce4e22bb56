package dev.behest.benchmarks.drivers;

import dev.behest.Data;
import dev.behest.Order;
import dev.behest.Orders;
import dev.behest.Out;
import java.io.IOException;
import java.util.Collection;
import java.util.List;

/** For {@code behest run --server}. */
public final class BehestDriver implements Driver {
  private BehestDriver() {}

  public static void main(String[] args) throws IOException {
    Driver.serve(new BehestDriver());
  }

  @Order
  static int echo(int value) {
    return value;
  }

  @Override
  public long throughput(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += echo(i);
    }
    return sum;
  }

  @Order
  static int next(int value) {
    return value + 1;
  }

  @Override
  public long trips(int count) {
    int value = 0;
    while (value < count) {
      value = next(value);
    }
    return value;
  }

  @Override
  public long chain(int links) {
    int value = 0;
    for (int link = 0; link < links; link++) {
      value = next(value);
    }
    return value;
  }

  @Order
  static long fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
  }

  @Override
  public long fib(int n) {
    return fibonacci(n);
  }

  @Order
  static int cell(int step, int left, int right, int turns) {
    return Work.cell(step, left, right, turns);
  }

  @Override
  public long stencil(int steps, int turns) {
    int left = 0;
    int right = 0;
    for (int step = 0; step < steps; step++) {
      int nextLeft = cell(step, left, right, turns);
      right = cell(step, left, right, turns);
      left = nextLeft;
    }
    return (long) left + right;
  }

  @Order
  static long sum(double[] numbers) {
    return Work.sum(numbers);
  }

  @Override
  public long broadcast(double[] numbers) {
    long total = 0;
    for (int task = 0; task < BROADCAST_TASKS; task++) {
      total += sum(numbers);
    }
    return total;
  }

  @Order(labels = "client-0")
  static boolean make(int each, @Out Data<double[]> numbers) {
    numbers.set(Work.numbers(each));
    return true;
  }

  @Order(labels = "client-1")
  static long last(double[] numbers) {
    return (long) numbers[numbers.length - 1];
  }

  /** Without the labels, the value would be used where it was made. */
  @Override
  public Round handOver(int each) {
    Data<double[]> numbers = Data.empty();
    if (!make(each, numbers)) {
      throw new IllegalStateException();
    }
    long start = System.nanoTime();
    String answer = Long.toString(last(numbers.get()));
    return new Round(System.nanoTime() - start, answer);
  }

  @Order
  static long pid() {
    return Work.pid();
  }

  @Override
  public Collection<Long> workerPids() {
    return Orders.map(List.of(1, 2, 3, 4, 5, 6), _ -> pid());
  }
}
