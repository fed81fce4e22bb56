package dev.behest.benchmarks.programs;

import dev.behest.samples.kmeans.Blobs;
import dev.behest.samples.kmeans.KMeans;
import dev.behest.samples.kmeans.Sums;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinTask;

/**
 * The k-means sample at its default size, whose loop merges each result at once. Plain {@code java}
 * runs it serially.
 */
public final class Clustering {
  private static final int PARTS = 10;
  private static final int CLUSTERS = 100;

  /** The centroids are still moving after this many, so a round runs them all. */
  private static final int ITERATIONS = 20;

  /** In one round. */
  public static final long ORDERS = (long) PARTS * ITERATIONS;

  private Clustering() {}

  public static void main(String[] args) {
    List<double[][]> parts = parts();
    double[][] start = KMeans.firstPoints(parts, CLUSTERS);
    Rounds.time(() -> answer(KMeans.cluster(parts, start, ITERATIONS)));
  }

  private static List<double[][]> parts() {
    return Blobs.parts(PARTS * Blobs.PART, CLUSTERS);
  }

  /** A hash of the centroids' exact bits. */
  private static int answer(double[][] centroids) {
    return Arrays.deepHashCode(centroids);
  }

  /** A task for each of the same parts, merged in the same order, for plain {@code java}. */
  public static final class OnPool {
    private OnPool() {}

    public static void main(String[] args) {
      List<double[][]> parts = parts();
      double[][] start = KMeans.firstPoints(parts, CLUSTERS);
      try (ForkJoinPool pool = new ForkJoinPool()) {
        // The loop runs in the pool, since a thread that joins from outside may run tasks too.
        Rounds.time(() -> answer(pool.submit(() -> cluster(parts, start)).join()));
      }
    }

    private static double[][] cluster(List<double[][]> parts, double[][] start) {
      double[][] centroids = start;
      for (int iteration = 1; iteration <= ITERATIONS; iteration++) {
        Sums total = assignAll(parts, centroids);
        double[][] next = total.means(centroids);
        double move = KMeans.largestMove(centroids, next);
        centroids = next;
        KMeans.printProgress(iteration, total, move);
        if (move < KMeans.TOLERANCE) {
          break;
        }
      }
      return centroids;
    }

    private static Sums assignAll(List<double[][]> parts, double[][] centroids) {
      List<ForkJoinTask<Sums>> tasks = new ArrayList<>();
      for (double[][] part : parts) {
        tasks.add(ForkJoinTask.adapt(() -> KMeans.assign(part, centroids)));
      }
      Sums total = new Sums(centroids.length, centroids[0].length);
      for (ForkJoinTask<Sums> task : ForkJoinTask.invokeAll(tasks)) {
        total.add(task.join());
      }
      return total;
    }
  }
}
