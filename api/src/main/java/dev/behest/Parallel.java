package dev.behest;

import dev.behest.hook.Hooks;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * Loops whose iterations are independent. Under Behest they run on the client's idle slots or on a
 * device, and a result has the same bits wherever it is worked out.
 *
 * <p>Indices go from 0 to {@code n - 1}. If iterations fail, the one with the lowest index throws.
 * Those above it may or may not have run.
 */
public final class Parallel {
  /** The body of a loop over rows and columns. */
  @FunctionalInterface
  public interface CellConsumer {
    void accept(int row, int column);
  }

  private Parallel() {}

  public static void range(int n, IntConsumer body) {
    Hooks.host().run(new Loop.Range(n, body));
  }

  /** Runs {@code body} for each cell. Cells are numbered row by row. */
  public static void range(int rows, int columns, CellConsumer body) {
    Hooks.host().run(new Loop.Grid(rows, columns, body));
  }

  public static int sumInt(int n, IntUnaryOperator term) {
    return (int) Hooks.host().run(new Loop.Ints(Reduction.SUM, n, term));
  }

  /** Of no terms, {@link Integer#MAX_VALUE}. */
  public static int minInt(int n, IntUnaryOperator term) {
    return nearestInt(Hooks.host().run(new Loop.Ints(Reduction.MIN, n, term)));
  }

  /** Of no terms, {@link Integer#MIN_VALUE}. */
  public static int maxInt(int n, IntUnaryOperator term) {
    return nearestInt(Hooks.host().run(new Loop.Ints(Reduction.MAX, n, term)));
  }

  public static long sumLong(int n, IntToLongFunction term) {
    return Hooks.host().run(new Loop.Longs(Reduction.SUM, n, term));
  }

  /** Of no terms, {@link Long#MAX_VALUE}. */
  public static long minLong(int n, IntToLongFunction term) {
    return Hooks.host().run(new Loop.Longs(Reduction.MIN, n, term));
  }

  /** Of no terms, {@link Long#MIN_VALUE}. */
  public static long maxLong(int n, IntToLongFunction term) {
    return Hooks.host().run(new Loop.Longs(Reduction.MAX, n, term));
  }

  /**
   * Adds neighbouring terms in pairs, then those sums in pairs, and so on. That loses less to
   * rounding than a loop from left to right does, so its last bits may differ from such a loop's.
   */
  public static double sumDouble(int n, IntToDoubleFunction term) {
    return 0.0 + reduce(Reduction.SUM_DOUBLE, n, term);
  }

  /** Compares as {@link Math#min} does. Of no terms, infinity. */
  public static double minDouble(int n, IntToDoubleFunction term) {
    return reduce(Reduction.MIN_DOUBLE, n, term);
  }

  /** Compares as {@link Math#max} does. Of no terms, negative infinity. */
  public static double maxDouble(int n, IntToDoubleFunction term) {
    return reduce(Reduction.MAX_DOUBLE, n, term);
  }

  private static double reduce(Reduction reduction, int n, IntToDoubleFunction term) {
    double result = Double.longBitsToDouble(Hooks.host().run(new Loop.Doubles(reduction, n, term)));
    // Processors differ in which NaN they make.
    return Double.isNaN(result) ? Double.NaN : result;
  }

  private static int nearestInt(long value) {
    return Math.clamp(value, Integer.MIN_VALUE, Integer.MAX_VALUE);
  }
}
