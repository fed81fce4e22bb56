package dev.behest.server.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@code scripts/simulate} runs many more seeds, and says how to choose them. */
class SimulationTest {
  @Test
  void everySeedKeepsTheInvariantsAndFinishes() throws IOException {
    Long only = Long.getLong("seed");
    long first = only != null ? only : Long.getLong("first", 0);
    long count = only != null ? 1 : Long.getLong("seeds", 500);
    for (long seed = first; seed < first + count; seed++) {
      try {
        new Simulation(seed, null).run();
      } catch (AssertionError | RuntimeException e) {
        Path log = Files.write(Path.of("target", "simulation-" + seed + ".log"), history(seed));
        throw new AssertionError(
            "Seed %d fails. %s%nAll that led to it is in %s. Repeat it with scripts/simulate -Dseed=%d"
                .formatted(seed, e.getMessage(), log.toAbsolutePath(), seed),
            e);
      }
    }
  }

  @Test
  void aSeedAlwaysGivesTheSameHistory() {
    for (long seed = 0; seed < 5; seed++) {
      assertThat(history(seed)).isNotEmpty().isEqualTo(history(seed));
    }
  }

  private static List<String> history(long seed) {
    List<String> lines = new ArrayList<>();
    try {
      new Simulation(seed, lines::add).run();
    } catch (AssertionError | RuntimeException e) {
      lines.add(e.toString());
    }
    return lines;
  }
}
