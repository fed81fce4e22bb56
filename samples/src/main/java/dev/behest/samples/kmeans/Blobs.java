package dev.behest.samples.kmeans;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Synthetic feature vectors: Gaussian noise around random centres, the same on every run. */
public final class Blobs {
  static final int DIMENSIONS = 32;

  /** No more than a part's points, so that the first part can give the starting centroids. */
  static final int MOST_CLUSTERS = 1000;

  /** Assigning this many points to a hundred centroids takes some tens of milliseconds. */
  public static final int PART = 20_000;

  private Blobs() {}

  /** Returns the points in parts of {@link #PART}. The last part may be shorter. */
  public static List<double[][]> parts(int points, int clusters) {
    Random random = new Random(1);
    double[][] centres = new double[clusters][];
    for (int c = 0; c < clusters; c++) {
      centres[c] = near(new double[DIMENSIONS], random);
    }
    List<double[][]> parts = new ArrayList<>();
    for (int made = 0; made < points; made += PART) {
      double[][] part = new double[Math.min(PART, points - made)][];
      for (int i = 0; i < part.length; i++) {
        part[i] = near(centres[random.nextInt(clusters)], random);
      }
      parts.add(part);
    }
    return parts;
  }

  private static double[] near(double[] centre, Random random) {
    double[] point = new double[centre.length];
    for (int d = 0; d < point.length; d++) {
      point[d] = centre[d] + random.nextGaussian();
    }
    return point;
  }
}
