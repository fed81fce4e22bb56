package dev.behest.samples.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BootstrapTest {
  @Test
  void theSlopeIsTheMedianOverPairs() {
    // The slopes are 1, 2 and 3; then 1, 2, 3, 3, 4 and 5; then 1 and 2, with one pair left out.
    assertThat(TheilSen.slope(new double[] {0, 1, 2}, new double[] {0, 1, 4})).isEqualTo(2);
    assertThat(TheilSen.slope(new double[] {0, 1, 2, 3}, new double[] {0, 1, 4, 9})).isEqualTo(3);
    assertThat(TheilSen.slope(new double[] {0, 1, 1}, new double[] {0, 1, 2})).isEqualTo(1.5);
    assertThat(TheilSen.slope(new double[] {1, 1}, new double[] {0, 1})).isNaN();
  }

  @Test
  void outliersDoNotMoveTheSlope() {
    double[] x = IntStream.range(0, 20).asDoubleStream().toArray();
    double[] y = Arrays.stream(x).map(at -> at < 16 ? 3 * at + 7 : -1e6).toArray();
    assertThat(TheilSen.slope(x, y)).isEqualTo(3);
  }

  @Test
  void summarizesAsTheTextbookDoes() {
    Summary summary = new Summary();
    Arrays.stream(new double[] {9, 4, 2, 5, 4, 7, 4, 5}).forEach(summary::add);
    assertThat(summary.mean()).isCloseTo(5, within(1e-12));
    assertThat(summary.standardDeviation()).isCloseTo(Math.sqrt(32.0 / 7), within(1e-12));
    assertThat(summary.quantile(0)).isEqualTo(2);
    assertThat(summary.quantile(0.75)).isEqualTo(5.5);
    assertThat(summary.quantile(1)).isEqualTo(9);
  }

  /** For evenly spaced x and Gaussian noise, Theil-Sen is 3 / pi as efficient as least squares. */
  @Test
  void theStandardErrorIsCloseToTheAsymptoticOne() {
    int n = 200;
    Random noise = new Random(3);
    double[] x = IntStream.range(0, n).asDoubleStream().toArray();
    double[] y = Arrays.stream(x).map(at -> 2 * at + noise.nextGaussian()).toArray();
    double leastSquaresVariance = 12.0 / (n * (n * n - 1.0));
    double expected = Math.sqrt(leastSquaresVariance * Math.PI / 3);

    Summary slopes = Bootstrap.resample(x, y, 300, 4);

    assertThat(slopes.standardDeviation()).isCloseTo(expected, withinPercentage(25));
    assertThat(slopes.mean()).isCloseTo(2, within(4 * expected));
  }

  @Test
  void theSeedDecidesTheReplicates() {
    double[] x = new Random(1).doubles(30).toArray();
    double[] y = new Random(2).doubles(30).toArray();
    assertThat(Bootstrap.resample(x, y, 10, 5).mean())
        .isEqualTo(Bootstrap.resample(x, y, 10, 5).mean())
        .isNotEqualTo(Bootstrap.resample(x, y, 10, 6).mean());
  }
}
