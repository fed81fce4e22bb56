package dev.behest.benchmarks.programs;

import dev.behest.Order;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RecursiveAction;

/** Fibonacci with an order for every call, so that nearly all the time is overhead. */
public final class NestedOrders {
  private static final int N = 32;

  /** 2 fib(N + 1) - 1. */
  public static final long CALLS = 7_049_155;

  private NestedOrders() {}

  @Order
  static long fib(int n) {
    if (n < 2) {
      return n;
    }
    long a = fib(n - 1);
    long b = fib(n - 2);
    return a + b;
  }

  public static void main(String[] args) {
    Rounds.time(() -> fib(N));
  }

  /** A forked task for every call, for plain {@code java}. */
  @SuppressWarnings("serial")
  public static final class OnPool extends RecursiveAction {
    private final int n;
    private long result;

    private OnPool(int n) {
      this.n = n;
    }

    public static void main(String[] args) {
      try (ForkJoinPool pool = new ForkJoinPool()) {
        Rounds.time(
            () -> {
              OnPool root = new OnPool(N);
              pool.submit(root).join();
              return root.result;
            });
      }
    }

    @Override
    protected void compute() {
      if (n < 2) {
        result = n;
        return;
      }
      OnPool a = new OnPool(n - 1);
      OnPool b = new OnPool(n - 2);
      a.fork();
      b.fork();
      b.join();
      a.join();
      result = a.result + b.result;
    }
  }
}
