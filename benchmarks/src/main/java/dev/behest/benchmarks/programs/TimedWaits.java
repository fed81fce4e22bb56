package dev.behest.benchmarks.programs;

import dev.behest.Order;
import dev.behest.samples.features.Evidence;
import dev.behest.samples.features.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/**
 * The main job's recursion and arguments, with leaves that wait. It prints its leaves and seconds
 * after a warm-up, and again after the job, which a line of input starts.
 */
public final class TimedWaits {
  public static final int LEAVES = 2048;

  /** Ten minutes on one client. */
  public static final Duration LEAF = Duration.ofMinutes(10).dividedBy(LEAVES);

  private static final Duration WARM_UP_LEAF = Duration.ofMillis(2);

  private TimedWaits() {}

  @Order
  static Count search(Evidence evidence, int from, int to, long nanos) {
    if (to - from == 1) {
      long deadline = System.nanoTime() + nanos;
      for (long left = nanos; left > 0; left = deadline - System.nanoTime()) {
        LockSupport.parkNanos(left);
      }
      return new Count(1);
    }
    Count left = search(evidence, from, (from + to) / 2, nanos);
    Count right = search(evidence, (from + to) / 2, to, nanos);
    return new Count(left.leaves() + right.leaves());
  }

  record Count(int leaves) {}

  public static void main(String[] args) throws IOException {
    Evidence evidence = Evidence.of(Table.bundled(30));
    time(evidence, WARM_UP_LEAF);
    var _ = System.in.read();
    time(evidence, LEAF);
  }

  private static void time(Evidence evidence, Duration leaf) {
    long start = System.nanoTime();
    int leaves = search(evidence, 0, LEAVES, leaf.toNanos()).leaves();
    System.out.println(leaves + " " + (System.nanoTime() - start) / 1e9);
  }
}
