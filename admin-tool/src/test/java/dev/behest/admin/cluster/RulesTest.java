package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.client.code.JobLoader;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.DataDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rule for users is checked at submission, and again when an order ends. */
class RulesTest {
  private static final Pattern TAG = Pattern.compile("// (\\w+)$");
  private static final String FEATURES = "dev.behest.samples.features.";

  @Test
  void everyBreachIsReportedOnItsLine() throws IOException {
    List<String> expected = new ArrayList<>();
    List<String> lines = Files.readAllLines(file("Wrong"));
    for (int i = 0; i < lines.size(); i++) {
      Matcher tag = TAG.matcher(lines.get(i));
      if (tag.find()) {
        expected.add("Wrong.java:" + (i + 1) + ": error: [" + tag.group(1) + "]");
      }
    }
    String message = catchThrowableOfType(RefusedException.class, () -> read("Wrong")).getMessage();
    assertThat(message.lines().skip(1).map(line -> line.substring(0, line.indexOf(']') + 1)))
        .containsExactlyElementsOf(expected);
  }

  @Test
  void messagesGiveTheWayThereAndTheFix() {
    String source =
        """
        import dev.behest.Order;
        public class Main {
          static int scale;
          static void clear(int[] a) { a[0] = 0; }
          @Order static int f(int[] values, java.util.Random random) {
            clear(values);
            return scale * random.nextInt();
          }
          public static void main(String[] args) { scale = 2; }
        }
        """;
    assertThatThrownBy(() -> Layout.compile(source))
        .hasMessageContainingAll(
            "Main.java:4: error: [WritesParameter] Main.f, by way of Main.java:6, changes parameter"
                + " values",
            "@InOut, or copy it first",
            "Main.scale, which is changed at Main.java:9",
            "Pass the static as a parameter",
            "Give each call its own seed");
  }

  @Test
  void programsThatKeepTheRuleRun() throws Exception {
    Program program = read("Right");
    String plain = PlainJava.run(program).out();
    assertThat(plain).isNotEmpty();
    assertEverywhere(program, "", plain);
  }

  @Test
  void aLibraryKeepsItsStaticsAndItsWritesAreCaughtLater(@TempDir Path directory)
      throws IOException {
    Program library =
        Layout.compile(
            """
            class Library {
              static int calls;
              static void normalize(int[] values) { values[0] = ++calls; }
              public static void main(String[] args) {}
            }
            """);
    Path main =
        Files.writeString(
            directory.resolve("Main.java"),
            """
            public class Main {
              @dev.behest.Order static void f(int[] values) { Library.normalize(values); }
              public static void main(String[] args) { f(new int[1]); }
            }
            """);
    Program program =
        new ProgramReader(new DataDirectory(directory.resolve("code")))
            .read(main, library.jars().getFirst().toString(), null);
    for (Layout layout : Layout.values()) {
      Result result = layout.run(program);
      assertThat(result.err()).contains("[WritesParameter]", "parameter values of Main.f");
      assertThat(result.exitCode()).isOne();
    }
  }

  @Test
  void aWriteByReflectionFailsItsOrderAndChangesNothing() throws IOException {
    String failure = failure("values", "writes");
    assertEverywhere(read("Hidden"), "reflection", failure + failure + "0 0\n");
  }

  @Test
  void aProofDoesNotHoldForClassesThatWriteWhenRead() throws IOException {
    assertEverywhere(
        read("Hidden"), "classes", "1\n" + failure("map", "looksUp") + failure("source", "calls"));
  }

  @Test
  void cachesAndMemorySharedWithAnInOutArgumentMayChange() throws IOException {
    assertEverywhere(read("Hidden"), "innocent", "99\ntrue false\ntrue false\n2036\n");
  }

  @Test
  void ordersThatOnlyReadShareOneCopy() throws IOException {
    assertThat(Layout.ONE_SLOT.run(read("Hidden"), "sharing"))
        .isEqualTo(new Result("0".repeat(20) + " 1\n", "", 0));
  }

  @Test
  void onlyCertaintyGivesAProof() throws IOException {
    Program program = read("Proven");
    assertThat(program.procedures()).hasSize(16);
    try (JobLoader loader =
        new JobLoader(program.jars(), program.procedureClasses(), null, _ -> {})) {
      for (DeclaredProcedure procedure : program.procedures()) {
        assertThat(loader.proofs().onlyReads(procedure.key()))
            .as(procedure.key())
            .isEqualTo(procedure.method().name.startsWith("reads"));
      }
    }
  }

  @Test
  void theFeatureSearchGetsAProof(@TempDir Path directory) throws Exception {
    Path main = Files.writeString(directory.resolve("Main.java"), "void main() {}");
    Program program =
        new ProgramReader(new DataDirectory(directory.resolve("code")))
            .read(main, "../samples/target/classes", null);
    try (JobLoader loader =
        new JobLoader(program.jars(), program.procedureClasses(), null, _ -> {})) {
      assertThat(program.procedures())
          .filteredOn(procedure -> procedure.key().startsWith(FEATURES + "Search.search("))
          .singleElement()
          .matches(search -> loader.proofs().onlyReads(search.key()));
      assertThat(loader.proofs().covers(loader.loadClass(FEATURES + "Evidence"))).isTrue();
    }
  }

  private static String failure(String parameter, String procedure) {
    return "[WritesParameter] The order changed parameter "
        + parameter
        + " of Hidden."
        + procedure
        + ", which it gets by value. Mark the parameter @InOut, or copy it first. If what changed"
        + " is a cache, mark its field transient.\n";
  }

  private static void assertEverywhere(Program program, String argument, String out)
      throws IOException {
    for (Layout layout : Layout.values()) {
      assertThat(layout.run(program, argument)).as(layout.name()).isEqualTo(new Result(out, "", 0));
    }
  }

  private static Program read(String name) throws IOException {
    return Layout.resource("../rules/" + name);
  }

  private static Path file(String name) {
    return Path.of("src/test/resources/rules", name + ".java");
  }
}
