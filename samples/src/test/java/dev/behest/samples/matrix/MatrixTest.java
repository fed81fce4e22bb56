package dev.behest.samples.matrix;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class MatrixTest {
  @Test
  void multipliesRowsByColumns() {
    assertThat(
            Matrix.multiply(
                new double[][] {{1, 2, 3}, {4, 5, 6}}, new double[][] {{7, 8}, {9, 10}, {11, 12}}))
        .isDeepEqualTo(new double[][] {{58, 64}, {139, 154}});
  }
}
