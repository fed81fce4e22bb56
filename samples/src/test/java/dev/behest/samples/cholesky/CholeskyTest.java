package dev.behest.samples.cholesky;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CholeskyTest {
  @ParameterizedTest
  @CsvSource({"1,1", "7,1", "48,16", "50,16", "20,64"})
  void agreesWithTheClosedFormOfTheLehmerFactor(int n, int tileSide) {
    Lehmer matrix = new Lehmer(n, tileSide);
    double[][][][] factor = Cholesky.factor(matrix);
    for (int i = 0; i < n; i++) {
      for (int j = 0; j <= i; j++) {
        assertThat(matrix.at(factor, i, j))
            .isCloseTo(Math.sqrt(2 * j + 1) / (i + 1), within(1e-12));
      }
    }
    assertThat(matrix.residual(factor)).isLessThan(1e-14);
  }

  @Test
  void theResidualShowsOneWrongEntry() {
    Lehmer matrix = new Lehmer(50, 16);
    double[][][][] factor = Cholesky.factor(matrix);
    factor[2][1][3][4] += 0.001;
    assertThat(matrix.residual(factor)).isGreaterThan(1e-6);
  }
}
