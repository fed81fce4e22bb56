package dev.behest.samples.kmeans;

/** For each cluster, how many points it was given and their sum. */
public final class Sums {
  private final long[] counts;
  private final double[][] sums;
  private double inertia;

  public Sums(int clusters, int dimensions) {
    counts = new long[clusters];
    sums = new double[clusters][dimensions];
  }

  void addPoint(int cluster, double[] point, double squaredDistance) {
    counts[cluster]++;
    addTo(sums[cluster], point);
    inertia += squaredDistance;
  }

  public void add(Sums other) {
    for (int c = 0; c < counts.length; c++) {
      counts[c] += other.counts[c];
      addTo(sums[c], other.sums[c]);
    }
    inertia += other.inertia;
  }

  /** The sum of the squared distances from each point to its centroid. */
  double inertia() {
    return inertia;
  }

  /** Returns each cluster's mean. A cluster with no points keeps its previous centroid. */
  public double[][] means(double[][] previous) {
    double[][] means = new double[sums.length][sums[0].length];
    for (int c = 0; c < means.length; c++) {
      for (int d = 0; d < means[c].length; d++) {
        means[c][d] = counts[c] == 0 ? previous[c][d] : sums[c][d] / counts[c];
      }
    }
    return means;
  }

  private static void addTo(double[] sum, double[] vector) {
    for (int d = 0; d < sum.length; d++) {
      sum[d] += vector[d];
    }
  }
}
