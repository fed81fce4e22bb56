package dev.behest.samples.bootstrap;

import dev.behest.Order;
import dev.behest.samples.Size;
import java.util.Locale;
import java.util.Random;

/**
 * Is there a trend in measurements that are full of outliers? Estimates the slope, and its
 * confidence interval by the percentile bootstrap.
 */
public final class Bootstrap {
  private static final double TRUE_SLOPE = 0.05;

  /** With this many, a resample that is one point over and over, and has no slope, never comes. */
  private static final int FEWEST_POINTS = 20;

  private static final int PROGRESS_EVERY = 100;

  private Bootstrap() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "bootstrap",
            args,
            new Size("REPLICATES", 1000, 2, 1_000_000),
            new Size("POINTS", 600, FEWEST_POINTS, 5000));
    Random random = new Random(1);
    double[] x = new double[sizes[1]];
    double[] y = new double[sizes[1]];
    for (int i = 0; i < x.length; i++) {
      x[i] = 10 * random.nextDouble();
      double cauchyNoise = StrictMath.tan(Math.PI * (random.nextDouble() - 0.5));
      y[i] = TRUE_SLOPE * x[i] + cauchyNoise;
    }
    System.out.printf(
        Locale.ROOT, "Theil-Sen slope: %.4f (true: %.4f)%n", TheilSen.slope(x, y), TRUE_SLOPE);
    Summary slopes = resample(x, y, sizes[0], 2);
    System.out.printf(Locale.ROOT, "Standard error: %.4f%n", slopes.standardDeviation());
    System.out.printf(
        Locale.ROOT,
        "95%% interval: %.4f to %.4f%n",
        slopes.quantile(0.025),
        slopes.quantile(0.975));
  }

  static Summary resample(double[] x, double[] y, int replicates, long seed) {
    Random seeds = new Random(seed);
    Summary slopes = new Summary();
    int rising = 0;
    for (int done = 1; done <= replicates; done++) {
      double slope = replicate(x, y, seeds.nextLong());
      slopes.add(slope);
      if (slope > 0) {
        rising++;
      }
      if (done % PROGRESS_EVERY == 0 || done == replicates) {
        System.out.printf(
            Locale.ROOT,
            "%7d replicates: mean slope %.4f, %d rising%n",
            done,
            slopes.mean(),
            rising);
      }
    }
    return slopes;
  }

  /** Returns the slope of as many points as there are, drawn with replacement. */
  @Order
  static double replicate(double[] x, double[] y, long seed) {
    Random random = new Random(seed);
    double[] drawnX = new double[x.length];
    double[] drawnY = new double[x.length];
    for (int i = 0; i < x.length; i++) {
      int drawn = random.nextInt(x.length);
      drawnX[i] = x[drawn];
      drawnY[i] = y[drawn];
    }
    return TheilSen.slope(drawnX, drawnY);
  }
}
