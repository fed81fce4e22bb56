package dev.behest.hook;

import dev.behest.Parallel;
import java.util.function.IntConsumer;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;

/** The loops themselves. {@link Walker#of} copies this class, so it must stand alone. */
final class PlainWalker extends Walker {
  private static final int LEAF = 256;

  @Override
  public long run(Loop loop, long from, long to) {
    int count = (int) (to - from);
    return switch (loop) {
      case Loop.Range range -> range(range.body(), (int) from, (int) to);
      case Loop.Grid grid -> grid(grid.body(), grid.columns(), from, to);
      case Loop.Ints ints -> ints(ints.body(), loop.reduction(), (int) from, (int) to);
      case Loop.Longs longs -> longs(longs.body(), loop.reduction(), (int) from, (int) to);
      case Loop.Doubles doubles ->
          doubles(
              doubles.body(), loop.reduction(), (int) from, count, new long[Math.min(count, LEAF)]);
    };
  }

  private static long range(IntConsumer body, int from, int to) {
    for (int i = from; i < to; i++) {
      body.accept(i);
    }
    return 0;
  }

  private static long grid(Parallel.CellConsumer body, int columns, long from, long to) {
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

  private static long ints(IntUnaryOperator body, Reduction reduction, int from, int to) {
    long total = reduction.identity();
    for (int i = from; i < to; i++) {
      total = reduction.combine(total, body.applyAsInt(i));
    }
    return total;
  }

  private static long longs(IntToLongFunction body, Reduction reduction, int from, int to) {
    long total = reduction.identity();
    for (int i = from; i < to; i++) {
      total = reduction.combine(total, body.applyAsLong(i));
    }
    return total;
  }

  private static long doubles(
      IntToDoubleFunction body, Reduction reduction, int from, int count, long[] terms) {
    if (count > LEAF) {
      int half = Integer.highestOneBit(count - 1);
      return reduction.combine(
          doubles(body, reduction, from, half, terms),
          doubles(body, reduction, from + half, count - half, terms));
    }
    for (int i = 0; i < count; i++) {
      terms[i] = Double.doubleToRawLongBits(body.applyAsDouble(from + i));
    }
    return reduction.combine(terms, count);
  }
}
