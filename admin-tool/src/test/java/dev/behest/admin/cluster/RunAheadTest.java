package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** In each shape the first four calls can only end once all four have begun. */
class RunAheadTest {
  @TempDir private static Path folder;
  private static Program program;

  @BeforeAll
  static void compile() throws IOException {
    program = Layout.resource("Ahead");
    for (String name : List.of("a", "b", "c")) {
      Files.writeString(folder.resolve(name), "one\ntwo\nthree\n" + name);
    }
  }

  static Stream<String> shapes() throws IOException {
    return casesOf("Ahead");
  }

  private static Stream<String> casesOf(String name) throws IOException {
    return Pattern.compile("case \"(.+?)\"")
        .matcher(Files.readString(Path.of("src/test/resources/programs", name + ".java")))
        .results()
        .map(match -> match.group(1));
  }

  @Test
  void seesEveryWayOfChangingALargeArgument() throws Exception {
    Program touching = Layout.resource("Touching");
    String[] ways = casesOf("Touching").toArray(String[]::new);
    Result plain = PlainJava.run(touching, ways);
    assertThat(plain.out().lines()).hasSize(6 * ways.length);
    assertThat(Layout.FOUR_SLOTS.start(touching, true, ways).await()).isEqualTo(plain);
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void overlapsAndPrintsWhatPlainJavaPrints(String shape) throws Exception {
    Result plain = PlainJava.run(program, shape, folder.toString());
    assertThat(plain.exitCode()).as(plain.err()).isZero();
    for (Layout layout : List.of(Layout.FOUR_SLOTS, Layout.TWO_CLIENTS)) {
      CountDownLatch barrier = new CountDownLatch(4);
      try (Signals _ = new Signals(_ -> Signals.pass(barrier, "meet"))) {
        assertThat(layout.run(program, shape, folder.toString()))
            .as(layout.name())
            .isEqualTo(plain);
      }
      assertThat(barrier.getCount()).isZero();
    }
  }
}
