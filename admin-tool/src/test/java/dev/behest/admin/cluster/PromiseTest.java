package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs give plain Java's answer, however they are spread out. */
class PromiseTest {
  @ParameterizedTest
  @ValueSource(strings = {"Meaning", "Values", "Portions", "Recursion"})
  void givesTheExpectedOutput(String name) throws Exception {
    Program program = Layout.resource(name);
    String expected = Files.readString(Path.of("src/test/resources/programs", name + ".expected"));
    for (Layout layout : Layout.values()) {
      assertThat(layout.run(program)).as(layout.name()).isEqualTo(new Result(expected, "", 0));
    }
  }

  @Test
  void loopsThatMergeGiveTheExpectedOutput() throws Exception {
    // The pauses only make it slow; RunAheadTest shows the overlap.
    String source = Files.readString(Path.of("src/test/resources/programs/Merging.java"));
    Program program =
        Layout.compile(source.replace("PAUSE_MS = 500", "PAUSE_MS = 5").replace("Merging", "Main"));
    String expected = Files.readString(Path.of("src/test/resources/programs/Merging.expected"));
    String[] shapes =
        "merge branch progress skipping search seeded stream dependent".split(" ", -1);
    for (Layout layout : Layout.values()) {
      assertThat(layout.run(program, shapes).out()).as(layout.name()).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Shapes", "Failures", "Boxes"})
  void printsWhatPlainJavaPrints(String name) throws Exception {
    Program program = Layout.resource(name);
    Result plain = PlainJava.run(program);
    assertThat(plain.exitCode()).as(plain.err()).isZero();
    assertThat(plain.out()).isNotEmpty();
    for (Layout layout : Layout.values()) {
      Result result = layout.run(program);
      assertThat(result.err()).as(layout.name()).isEmpty();
      assertThat(result.out()).as(layout.name()).isEqualTo(plain.out());
    }
  }
}
