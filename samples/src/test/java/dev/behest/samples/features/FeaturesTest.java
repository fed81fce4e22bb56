package dev.behest.samples.features;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FeaturesTest {
  @ParameterizedTest
  @ValueSource(ints = {12, 16, 20})
  void givesTheReferenceAnswer(int columns) throws IOException {
    Outcome outcome = Outcome.of("--columns", String.valueOf(columns), "--json");

    assertThat(JsonParser.parseString(outcome.out())).isEqualTo(expected(columns));
    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.err()).isEmpty();
  }

  @Test
  void printsTheBestOfEachSizeForPeople() {
    String best = "mean texture, mean perimeter, mean concave points, texture error";

    assertThat(Outcome.of("--columns=12").out().lines())
        .contains(
            "Rows: 569 (212 malignant, 357 benign)",
            "Subsets tried: 4,095",
            "      4      532  " + best,
            "Best: 532 of 569 rows (93.5%) with " + best)
        .filteredOn(line -> line.matches(" +\\d+ +\\d+ .*"))
        .hasSize(12);
  }

  @Test
  void takesTwentyThreeBundledColumnsByDefault() {
    assertThat(Options.parse().columns()).isEqualTo(23);
    assertThat(Options.parse("own.csv").columns()).isNull();
  }

  @Test
  void helps() {
    Outcome outcome = Outcome.of("--help");

    assertThat(outcome.exitCode()).isZero();
    assertThat(outcome.out()).contains("Usage: features", "--columns", "--label", "--json");
  }

  @ParameterizedTest
  @CsvSource({
    "--fast, 2, unknown option --fast",
    "--columns, 2, --columns needs a value",
    "--columns 0, 2, from 1 to 40",
    "--columns 41, 2, from 1 to 40",
    "--columns many, 2, not many",
    "--columns 31, 2, the 30 features of wdbc.csv",
    "--label colour, 2, --label colour is not one of the columns",
    "--decimal dash, 2, point or comma",
    "a.csv b.csv, 2, give one file",
    "absent.csv, 1, absent.csv: no such file",
    "., 1, cannot be read",
  })
  void refusesBadUsageInOneLine(String args, int exitCode, String message) {
    Outcome outcome = Outcome.of(args.split(" ", -1));

    assertThat(outcome.exitCode()).isEqualTo(exitCode);
    assertThat(outcome.out()).isEmpty();
    assertThat(outcome.err()).hasLineCount(1).contains(message);
  }

  private static JsonObject expected(int columns) throws IOException {
    try (var in = FeaturesTest.class.getResourceAsStream("/features.expected.jsonl")) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> JsonParser.parseString(line).getAsJsonObject())
          .filter(json -> json.get("columns").getAsInt() == columns)
          .findFirst()
          .orElseThrow();
    }
  }
}
