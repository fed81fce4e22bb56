package dev.behest.samples.heat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class HeatTest {
  @Test
  void theCentreSettlesAtTheMeanOfTheFourEdges() {
    assertThat(Heat.warm(21, 3000)[10 * 21 + 10]).isCloseTo(25, within(1e-9));
  }
}
