package dev.behest.samples.heat;

import dev.behest.Order;
import dev.behest.Parallel;
import dev.behest.samples.Size;
import java.util.Arrays;

/** Heat spreads over a square plate, whose top edge is held at 100 degrees and the others at 0. */
public final class Heat {
  private Heat() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "heat", args, new Size("SIDE", 1024, 3, 16_384), new Size("STEPS", 1000, 100_000_000));
    double[] plate = warm(sizes[0], sizes[1]);
    double mean = Parallel.sumDouble(plate.length, i -> plate[i]) / plate.length;
    System.out.println("Mean temperature after " + sizes[1] + " steps: " + mean);
  }

  /** Returns the temperatures row by row. Each step gives a point the mean of its neighbours. */
  @Order
  public static double[] warm(int side, int steps) {
    double[] now = new double[side * side];
    Arrays.fill(now, 0, side, 100);
    double[] next = now.clone();
    for (int step = 0; step < steps; step++) {
      step(now, next, side);
      double[] spare = now;
      now = next;
      next = spare;
    }
    return now;
  }

  private static void step(double[] now, double[] next, int side) {
    Parallel.range(
        side - 2,
        side - 2,
        (row, column) -> {
          int at = (row + 1) * side + column + 1;
          next[at] = (now[at - side] + now[at - 1] + now[at + 1] + now[at + side]) / 4;
        });
  }
}
