package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainJobIT extends InShell {
  @ParameterizedTest
  @CsvSource({
    "--slots=2, 23",
    "--slots=2, 24",
    "--slots=2, 25",
    "--clients=2, 23",
    "--clients=2, 24",
    "--clients=2, 25"
  })
  void givesTheReferenceAnswer(String option, int columns) throws Exception {
    assertReference(
        shell.run("sample", option, "features", "--columns", "" + columns, "--json"), columns);
  }

  @Test
  void givesTheReferenceAnswerOnOpenCl() throws Exception {
    Result result =
        shell.run("sample", "--device", "opencl", "features", "--columns", "16", "--json");
    assumeFalse(result.err().contains("no OpenCL device"), "no OpenCL device");
    assertReference(result, 16);
  }

  static void assertReference(Result result, int columns) throws IOException {
    assertThat(result.err()).isEmpty();
    assertReference(result.out(), columns);
  }

  static void assertReference(String output, int columns) throws IOException {
    List<JsonElement> expected = new ArrayList<>();
    for (String line :
        Files.readAllLines(Path.of("../samples/src/test/resources/features.expected.jsonl"))) {
      if (line.contains("\"columns\": " + columns)) {
        expected.add(JsonParser.parseString(line));
      }
    }
    assertThat(expected).containsExactly(JsonParser.parseString(output));
  }
}
