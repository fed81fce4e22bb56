package dev.behest.samples.bootstrap;

import java.util.Arrays;

/** A line fit that outliers hardly move. */
final class TheilSen {
  private TheilSen() {}

  /** Returns the median slope of all pairs of points that differ in x, or NaN if none do. */
  static double slope(double[] x, double[] y) {
    double[] slopes = new double[x.length * (x.length - 1) / 2];
    int count = 0;
    for (int i = 0; i < x.length; i++) {
      for (int j = 0; j < i; j++) {
        if (x[i] != x[j]) {
          slopes[count++] = (y[i] - y[j]) / (x[i] - x[j]);
        }
      }
    }
    if (count == 0) {
      return Double.NaN;
    }
    Arrays.sort(slopes, 0, count);
    return (slopes[(count - 1) / 2] + slopes[count / 2]) / 2;
  }
}
