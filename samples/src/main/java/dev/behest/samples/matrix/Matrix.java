package dev.behest.samples.matrix;

import dev.behest.Order;
import dev.behest.Parallel;
import dev.behest.samples.Size;
import java.util.Arrays;
import java.util.Random;

/** Multiplies two random square matrices. */
public final class Matrix {
  private Matrix() {}

  public static void main(String[] args) {
    int n = Size.parseOrExit("matrix", args, new Size("N", 1024, 16_384))[0];
    double[][] product = multiply(random(n, 1), random(n, 2));
    double mean = Arrays.stream(product).flatMapToDouble(Arrays::stream).sum() / n / n;
    System.out.println("The mean entry is " + mean + ", where about " + n / 4.0 + " is expected.");
  }

  @Order
  public static double[][] random(int n, long seed) {
    Random random = new Random(seed);
    double[][] rows = new double[n][];
    Arrays.setAll(rows, _ -> random.doubles(n).toArray());
    return rows;
  }

  @Order
  public static double[][] multiply(double[][] left, double[][] right) {
    double[][] product = new double[left.length][right[0].length];
    Parallel.range(
        left.length,
        right[0].length,
        (row, column) -> {
          double sum = 0;
          for (int k = 0; k < right.length; k++) {
            sum += left[row][k] * right[k][column];
          }
          product[row][column] = sum;
        });
    return product;
  }
}
