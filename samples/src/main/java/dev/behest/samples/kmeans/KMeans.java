package dev.behest.samples.kmeans;

import dev.behest.Order;
import dev.behest.samples.Size;
import java.util.List;
import java.util.Locale;

/** Clusters points by Lloyd's algorithm. The points are held as a list of parts. */
public final class KMeans {
  /** A centroid that moves less than this has stopped. The points' noise has a deviation of 1. */
  public static final double TOLERANCE = 0.01;

  private KMeans() {}

  public static void main(String[] args) {
    int[] sizes =
        Size.parseOrExit(
            "kmeans",
            args,
            new Size("POINTS", 200_000, Blobs.MOST_CLUSTERS, 2_000_000),
            new Size("CLUSTERS", 100, Blobs.MOST_CLUSTERS),
            new Size("ITERATIONS", 20, 10_000));
    List<double[][]> parts = Blobs.parts(sizes[0], sizes[1]);
    System.out.printf(
        Locale.ROOT,
        "Points: %d, dimensions: %d, clusters: %d%n",
        sizes[0],
        Blobs.DIMENSIONS,
        sizes[1]);
    double[][] centroids = cluster(parts, firstPoints(parts, sizes[1]), sizes[2]);
    for (int c = 0; c < centroids.length; c++) {
      double[] at = centroids[c];
      System.out.printf(
          Locale.ROOT, "Centroid %3d: %8.4f %8.4f %8.4f ...%n", c + 1, at[0], at[1], at[2]);
    }
  }

  /** Returns centroids to start from. The first part must have that many points. */
  public static double[][] firstPoints(List<double[][]> parts, int clusters) {
    double[][] points = new double[clusters][];
    for (int c = 0; c < clusters; c++) {
      points[c] = parts.getFirst()[c].clone();
    }
    return points;
  }

  /** Returns the centroids once they have stopped moving, or after {@code limit} iterations. */
  public static double[][] cluster(List<double[][]> parts, double[][] start, int limit) {
    double[][] centroids = start;
    for (int iteration = 1; iteration <= limit; iteration++) {
      Sums total = new Sums(centroids.length, centroids[0].length);
      for (double[][] part : parts) {
        total.add(assign(part, centroids));
      }
      double[][] next = total.means(centroids);
      double move = largestMove(centroids, next);
      centroids = next;
      printProgress(iteration, total, move);
      if (move < TOLERANCE) {
        break;
      }
    }
    return centroids;
  }

  /** Gives each point to its nearest centroid, or to the first of those that are equally near. */
  @Order
  public static Sums assign(double[][] part, double[][] centroids) {
    Sums sums = new Sums(centroids.length, centroids[0].length);
    for (double[] point : part) {
      int nearest = 0;
      double least = Double.POSITIVE_INFINITY;
      for (int c = 0; c < centroids.length; c++) {
        double squared = squaredDistance(point, centroids[c]);
        if (squared < least) {
          nearest = c;
          least = squared;
        }
      }
      sums.addPoint(nearest, point, least);
    }
    return sums;
  }

  public static double largestMove(double[][] from, double[][] to) {
    double largest = 0;
    for (int c = 0; c < from.length; c++) {
      largest = Math.max(largest, squaredDistance(from[c], to[c]));
    }
    return Math.sqrt(largest);
  }

  public static void printProgress(int iteration, Sums total, double move) {
    System.out.printf(
        Locale.ROOT,
        "Iteration %2d: inertia %.3f, largest move %.4f%n",
        iteration,
        total.inertia(),
        move);
  }

  private static double squaredDistance(double[] a, double[] b) {
    double sum = 0;
    for (int d = 0; d < a.length; d++) {
      double difference = a[d] - b[d];
      sum += difference * difference;
    }
    return sum;
  }
}
