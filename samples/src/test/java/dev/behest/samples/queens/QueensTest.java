package dev.behest.samples.queens;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueensTest {
  @ParameterizedTest
  @CsvSource({"1,1", "2,0", "3,0", "4,2", "6,4", "8,92", "12,14200", "14,365596"})
  void findsTheKnownCounts(int n, long solutions) {
    assertThat(Queens.solutions(n)).isEqualTo(solutions);
  }
}
