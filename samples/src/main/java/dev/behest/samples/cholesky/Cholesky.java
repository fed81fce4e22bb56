package dev.behest.samples.cholesky;

import dev.behest.Order;
import dev.behest.samples.Size;
import java.util.Locale;

/**
 * Factors a symmetric positive definite matrix A into L times its transpose, tile by tile. Only the
 * tiles on and below the diagonal are kept.
 */
public final class Cholesky {
  private Cholesky() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "cholesky", args, new Size("N", 2560, 10_000), new Size("TILE", 256, 10_000));
    Lehmer matrix = new Lehmer(sizes[0], sizes[1]);
    double[][][][] factor = factor(matrix);
    System.out.println("Matrix: " + matrix.n() + " x " + matrix.n());
    System.out.printf(Locale.ROOT, "Relative residual: %.1e%n", matrix.residual(factor));
  }

  static double[][][][] factor(Lehmer matrix) {
    int count = matrix.tilesPerSide();
    double[][][][] tiles = new double[count][count][][];
    for (int i = 0; i < count; i++) {
      for (int j = 0; j <= i; j++) {
        tiles[i][j] = matrix.tile(i, j);
      }
    }
    for (int k = 0; k < count; k++) {
      tiles[k][k] = factorDiagonal(tiles[k][k]);
      for (int i = k + 1; i < count; i++) {
        tiles[i][k] = solve(tiles[i][k], tiles[k][k]);
      }
      for (int i = k + 1; i < count; i++) {
        for (int j = k + 1; j <= i; j++) {
          tiles[i][j] = update(tiles[i][j], tiles[i][k], tiles[j][k]);
        }
      }
    }
    return tiles;
  }

  /** Returns the lower triangular L with L L' = A. LAPACK calls this potrf. */
  @Order
  static double[][] factorDiagonal(double[][] a) {
    double[][] l = new double[a.length][a.length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < i; j++) {
        l[i][j] = (a[i][j] - dot(l[i], l[j], j)) / l[j][j];
      }
      l[i][i] = Math.sqrt(a[i][i] - dot(l[i], l[i], i));
    }
    return l;
  }

  /** Returns the X with X L' = A: trsm. */
  @Order
  static double[][] solve(double[][] a, double[][] l) {
    double[][] x = new double[a.length][l.length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < l.length; j++) {
        x[i][j] = (a[i][j] - dot(x[i], l[j], j)) / l[j][j];
      }
    }
    return x;
  }

  /** Returns C - A B': gemm. */
  @Order
  static double[][] update(double[][] c, double[][] a, double[][] b) {
    double[][] result = new double[a.length][b.length];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b.length; j++) {
        result[i][j] = c[i][j] - dot(a[i], b[j], a[i].length);
      }
    }
    return result;
  }

  private static double dot(double[] x, double[] y, int length) {
    double sum = 0;
    for (int i = 0; i < length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
