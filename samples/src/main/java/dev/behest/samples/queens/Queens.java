package dev.behest.samples.queens;

import dev.behest.Order;
import dev.behest.samples.Size;

/** Counts the ways to put N queens on an N by N board so that none attacks another. */
public final class Queens {
  /** With this many rows left a search takes some milliseconds, and is not worth more orders. */
  private static final int FEW_ROWS = 13;

  private Queens() {}

  public static void main(String[] args) {
    int n = Size.parseOrExit("queens", args, new Size("N", 15, 20))[0];
    long solutions = solutions(n);
    System.out.println("Solutions for " + n + " queens: " + solutions);
  }

  static long solutions(int n) {
    return search(n, 0, 0, 0, 0);
  }

  /** The three masks have a bit for each square of this row that an earlier queen attacks. */
  @Order
  static long search(int n, int row, int columns, int rising, int falling) {
    if (n - row <= FEW_ROWS) {
      return finish((1 << n) - 1, columns, rising, falling);
    }
    long count = 0;
    for (int column = 0; column < n; column++) {
      int queen = 1 << column;
      if (((columns | rising | falling) & queen) == 0) {
        count += search(n, row + 1, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
      }
    }
    return count;
  }

  private static long finish(int all, int columns, int rising, int falling) {
    if (columns == all) {
      return 1;
    }
    long count = 0;
    for (int free = all & ~(columns | rising | falling); free != 0; free &= free - 1) {
      int queen = Integer.lowestOneBit(free);
      count += finish(all, columns | queen, (rising | queen) << 1, (falling | queen) >> 1);
    }
    return count;
  }
}
