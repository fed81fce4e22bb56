package dev.behest.samples.montecarlo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class GamblersRuinTest {
  @Test
  void comesWithinFourStandardErrorsOfTheClosedForm() {
    double[] chances = {0.47, 0.49, 0.52};
    int games = 25_000;
    long[] wins = GamblersRuin.sweep(chances, games);
    for (int i = 0; i < chances.length; i++) {
      double odds = (1 - chances[i]) / chances[i];
      double expected = (1 - Math.pow(odds, 20)) / (1 - Math.pow(odds, 40));
      double standardError = Math.sqrt(expected * (1 - expected) / games);
      assertThat((double) wins[i] / games).isCloseTo(expected, within(4 * standardError));
      assertThat(GamblersRuin.exact(chances[i])).isCloseTo(expected, within(1e-12));
    }
  }

  @Test
  void playsEveryGameOfAShortLastBatch() {
    assertThat(GamblersRuin.sweep(new double[] {0, 1}, 10_001)).containsExactly(0, 10_001);
  }

  @Test
  void eachPointHasItsOwnSeedsAndRepeatsThem() {
    double[] fair = {0.5, 0.5};
    long[] wins = GamblersRuin.sweep(fair, 5000);
    assertThat(wins).doesNotHaveDuplicates().isEqualTo(GamblersRuin.sweep(fair, 5000));
  }
}
