package dev.behest.samples.alignment;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AlignmentTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 7, 50, 1000})
  void agreesWithOneWholeTable(int side) {
    for (int seed = 0; seed < 10; seed++) {
      Mutation pair = Mutation.random(200, seed);
      String unrelated = Mutation.random(30 * seed, 100 + seed).original();
      assertThat(Alignment.bestScore(pair.original(), pair.mutant(), side))
          .isEqualTo(untiled(pair.original(), pair.mutant()))
          .isGreaterThanOrEqualTo(pair.score());
      assertThat(Alignment.bestScore(unrelated, pair.original(), side))
          .isEqualTo(untiled(unrelated, pair.original()));
    }
  }

  @Test
  void scoresSmallCases() {
    assertThat(Alignment.bestScore("GATTACA", "GATTACA", 3)).isEqualTo(7);
    assertThat(Alignment.bestScore("GATTACA", "GATACA", 3)).isEqualTo(4);
    assertThat(Alignment.bestScore("GAT", "", 2)).isEqualTo(-6);
  }

  private static int untiled(String a, String b) {
    int[][] table = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          table[i][j] = -2 * (i + j);
        } else {
          int paired = table[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 1 : -1);
          table[i][j] = Math.max(paired, Math.max(table[i - 1][j], table[i][j - 1]) - 2);
        }
      }
    }
    return table[a.length()][b.length()];
  }
}
