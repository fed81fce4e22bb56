package dev.behest.hook;

import dev.behest.Parallel;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/**
 * One call of {@link Parallel}.
 *
 * <p>Terms are combined in a perfect binary tree over their indices. So a loop may be cut into runs
 * of any power of two, and their results combined pairwise, without changing a bit.
 */
public sealed interface Loop {
  /** The iterations, or the rows of a grid. */
  int n();

  /** The program's function. */
  Object body();

  default int columns() {
    return 1;
  }

  default Reduction reduction() {
    return Reduction.NONE;
  }

  default long size() {
    return (long) Math.max(0, n()) * Math.max(0, columns());
  }

  /** Runs the iterations from {@code from} up to {@code to} in order, and combines their terms. */
  default long run(long from, long to) {
    return new PlainWalker().run(this, from, to);
  }

  record Range(int n, IntConsumer body) implements Loop {}

  record Grid(int n, int columns, Parallel.CellConsumer body) implements Loop {}

  record Ints(Reduction reduction, int n, IntUnaryOperator body) implements Loop {}

  record Longs(Reduction reduction, int n, IntToLongFunction body) implements Loop {}

  record Doubles(Reduction reduction, int n, IntToDoubleFunction body) implements Loop {}
}
