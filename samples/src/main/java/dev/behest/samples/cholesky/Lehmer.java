package dev.behest.samples.cholesky;

import java.util.Random;

/**
 * The n by n Lehmer matrix, which is positive definite, cut into square tiles. Those in the last
 * row and column may be smaller.
 */
record Lehmer(int n, int tileSide) {
  int tilesPerSide() {
    return Math.ceilDiv(n, tileSide);
  }

  double[][] tile(int row, int column) {
    int top = row * tileSide;
    int left = column * tileSide;
    double[][] tile = new double[Math.min(tileSide, n - top)][Math.min(tileSide, n - left)];
    for (int i = 0; i < tile.length; i++) {
      for (int j = 0; j < tile[i].length; j++) {
        tile[i][j] = entry(top + i, left + j);
      }
    }
    return tile;
  }

  /**
   * Returns |A x - L L' x| / |A x| for a random x. Forming L L' would cost as much as factoring.
   */
  double residual(double[][][][] factor) {
    double[] x = new Random(1).doubles(n).toArray();
    double[] transposedTimesX = new double[n];
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= i; j++) {
        transposedTimesX[j] += at(factor, i, j) * x[i];
      }
    }
    double errorSquared = 0;
    double normSquared = 0;
    for (int i = 0; i < n; i++) {
      double expected = 0;
      for (int j = 0; j < n; j++) {
        expected += entry(i, j) * x[j];
      }
      double actual = 0;
      for (int j = 0; j <= i; j++) {
        actual += at(factor, i, j) * transposedTimesX[j];
      }
      errorSquared += (expected - actual) * (expected - actual);
      normSquared += expected * expected;
    }
    return Math.sqrt(errorSquared / normSquared);
  }

  double at(double[][][][] tiles, int i, int j) {
    return tiles[i / tileSide][j / tileSide][i % tileSide][j % tileSide];
  }

  private static double entry(int i, int j) {
    return (Math.min(i, j) + 1.0) / (Math.max(i, j) + 1.0);
  }
}
