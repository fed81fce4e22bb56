package dev.behest.client.streams;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.behest.protocol.AccessPattern.Area;
import dev.behest.protocol.AccessPattern.Kind;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnalyserTest {
  private final Analyser analyser = new Analyser();

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void twoStridesAndRandomReadsAreThreeAreas(int seed) {
    run(0, 2000, 1000, 13);
    run(25_000, 2000, 2000, 13);
    Random random = new Random(seed);
    long[] offsets = random.longs(40, 50_000, 100_000).toArray();
    Arrays.stream(offsets).forEach(offset -> analyser.add(offset, 2000, 0));

    assertThat(analyser.finish())
        .extracting(Area::kind, Area::from, Area::to, Area::accesses, Area::step, Area::size)
        .containsExactly(
            tuple(Kind.SEQUENTIAL_UP, 0L, 24_000L, 13L, 2000L, 1000),
            tuple(Kind.SEQUENTIAL_UP, 25_000L, 49_000L, 13L, 2000L, 2000),
            tuple(
                Kind.RANDOM,
                Arrays.stream(offsets).min().orElseThrow(),
                Arrays.stream(offsets).max().orElseThrow(),
                40L,
                0L,
                2000));
  }

  @Test
  void sevenEqualStepsMakeARunAndSixDoNot() {
    run(0, 100, 10, 7);
    run(90_000, -500, 20, 8);

    assertThat(analyser.finish())
        .extracting(Area::kind, Area::from, Area::to, Area::step)
        .containsExactly(
            tuple(Kind.RANDOM, 0L, 600L, 0L), tuple(Kind.SEQUENTIAL_DOWN, 86_500L, 90_000L, 500L));
  }

  @Test
  void recordsOfAnySizeThatFollowEachOtherAreSequential() {
    Random random = new Random(1);
    for (int i = 0, at = 0; i < 100; i++) {
      int size = 1 + random.nextInt(900);
      analyser.add(at, size, 0);
      at += size;
    }

    assertThat(analyser.finish())
        .extracting(Area::kind, Area::accesses)
        .containsExactly(tuple(Kind.SEQUENTIAL_UP, 100L));
  }

  @Test
  void aSecondPassCountsAsReadAgain() {
    run(0, 100, 50, 20);
    run(0, 100, 50, 20);

    assertThat(analyser.finish())
        .extracting(Area::reread, Area::pauseNanos)
        .containsExactly(tuple(0.5, 7L));
  }

  private void run(long from, int step, int size, int count) {
    for (int i = 0; i < count; i++) {
      analyser.add(from + (long) i * step, size, 7);
    }
  }
}
