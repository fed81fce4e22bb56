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
  long run(long from, long to);

  record Range(int n, IntConsumer body) implements Loop {
    @Override
    public long run(long from, long to) {
      for (int i = (int) from; i < (int) to; i++) {
        body.accept(i);
      }
      return 0;
    }
  }

  record Grid(int n, int columns, Parallel.CellConsumer body) implements Loop {
    @Override
    public long run(long from, long to) {
      long next = from;
      while (next < to) {
        int row = (int) (next / columns);
        int first = (int) (next % columns);
        int end = (int) Math.min(columns, first + to - next);
        for (int column = first; column < end; column++) {
          body.accept(row, column);
        }
        next += end - first;
      }
      return 0;
    }
  }

  record Ints(Reduction reduction, int n, IntUnaryOperator body) implements Loop {
    @Override
    public long run(long from, long to) {
      long total = reduction.identity();
      for (int i = (int) from; i < (int) to; i++) {
        total = reduction.combine(total, body.applyAsInt(i));
      }
      return total;
    }
  }

  record Longs(Reduction reduction, int n, IntToLongFunction body) implements Loop {
    @Override
    public long run(long from, long to) {
      long total = reduction.identity();
      for (int i = (int) from; i < (int) to; i++) {
        total = reduction.combine(total, body.applyAsLong(i));
      }
      return total;
    }
  }

  record Doubles(Reduction reduction, int n, IntToDoubleFunction body) implements Loop {
    private static final int LEAF = 256;

    @Override
    public long run(long from, long to) {
      int count = (int) (to - from);
      return run((int) from, count, new long[Math.min(count, LEAF)]);
    }

    private long run(int from, int count, long[] terms) {
      if (count > LEAF) {
        int half = Integer.highestOneBit(count - 1);
        return reduction.combine(run(from, half, terms), run(from + half, count - half, terms));
      }
      for (int i = 0; i < count; i++) {
        terms[i] = Double.doubleToRawLongBits(body.applyAsDouble(from + i));
      }
      return reduction.combine(terms, count);
    }
  }
}
