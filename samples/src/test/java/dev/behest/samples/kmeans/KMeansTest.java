package dev.behest.samples.kmeans;

import static java.util.Comparator.comparingDouble;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KMeansTest {
  private static final List<double[][]> LINE =
      List.of(new double[][] {{0}, {2}, {10}}, new double[][] {{4}, {12}});

  @Test
  void followsAnExampleWorkedOnPaper() {
    double[][] start = {{0}, {2}};
    assertThat(KMeans.cluster(LINE, start, 1)).isDeepEqualTo(new double[][] {{0}, {7}});
    assertThat(KMeans.cluster(LINE, start, 2)).isDeepEqualTo(new double[][] {{1}, {26.0 / 3}});
    assertThat(KMeans.cluster(LINE, start, 3)).isDeepEqualTo(new double[][] {{2}, {11}});
  }

  @Test
  void stopsWhenTheCentroidsDo() {
    assertThat(KMeans.cluster(LINE, new double[][] {{0}, {2}}, Integer.MAX_VALUE))
        .isDeepEqualTo(new double[][] {{2}, {11}});
  }

  @Test
  void aClusterWithNoPointsStaysWhereItIs() {
    assertThat(KMeans.cluster(LINE, new double[][] {{0}, {100}}, 5))
        .isDeepEqualTo(new double[][] {{5.6}, {100}});
  }

  @Test
  void inertiaAddsUpOverTheParts() {
    double[][] centroids = {{2}, {11}};
    Sums total = KMeans.assign(LINE.getFirst(), centroids);
    total.add(KMeans.assign(LINE.getLast(), centroids));
    assertThat(total.inertia()).isEqualTo(4 + 0 + 1 + 4 + 1);
  }

  @Test
  void anIterationGivesTheMeansOfAllPointsGroupedByNearestCentroid() {
    List<double[][]> parts = Blobs.parts(Blobs.PART + 700, 6);
    double[][] start = KMeans.firstPoints(parts, 6);
    Map<Integer, List<double[]>> groups =
        parts.stream().flatMap(Arrays::stream).collect(groupingBy(point -> nearest(point, start)));

    double[][] centroids = KMeans.cluster(parts, start, 1);

    assertThat(groups).hasSize(6);
    groups.forEach(
        (c, points) -> assertThat(centroids[c]).containsExactly(mean(points), within(1e-9)));
  }

  @Test
  void theLastPartHoldsWhatIsLeft() {
    assertThat(Blobs.parts(2 * Blobs.PART + 1, 3))
        .extracting(part -> part.length)
        .containsExactly(Blobs.PART, Blobs.PART, 1);
  }

  private static int nearest(double[] point, double[][] centroids) {
    return IntStream.range(0, centroids.length)
        .boxed()
        .min(comparingDouble(c -> distance(point, centroids[c])))
        .orElseThrow();
  }

  private static double distance(double[] a, double[] b) {
    return IntStream.range(0, a.length).mapToDouble(d -> a[d] - b[d]).reduce(0, Math::hypot);
  }

  private static double[] mean(List<double[]> points) {
    return IntStream.range(0, Blobs.DIMENSIONS)
        .mapToDouble(d -> points.stream().mapToDouble(point -> point[d]).average().orElseThrow())
        .toArray();
  }
}
