package dev.behest;

import dev.behest.hook.Hooks;
import java.util.function.IntConsumer;
import java.util.function.IntToLongFunction;

/**
 * Loops whose iterations are independent. Under Behest they run on the client's idle slots or on a
 * device.
 *
 * <p>If iterations fail, the one with the lowest index throws. Those above it may or may not have
 * run.
 */
public final class Parallel {
  private Parallel() {}

  /** Runs {@code body} for each index from 0 to {@code n - 1}. */
  public static void range(int n, IntConsumer body) {
    Hooks.host().range(n, body);
  }

  /** Returns the sum of {@code term} over each index from 0 to {@code n - 1}. */
  public static long sumLong(int n, IntToLongFunction term) {
    return Hooks.host().sumLong(n, term);
  }
}
