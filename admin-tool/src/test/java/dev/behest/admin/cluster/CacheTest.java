package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import dev.behest.protocol.JobId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which edits make a procedure marked {@code cache = true} run again. */
class CacheTest {
  private static TestCluster cluster;

  @BeforeAll
  static void start() throws IOException {
    cluster = new TestCluster(1);
  }

  @AfterAll
  static void stop() throws IOException {
    cluster.close();
  }

  @Test
  void codeThatIsReachedIndirectlyCounts() throws IOException {
    String source =
        """
        import java.util.function.*;
        class Main {
          interface Shape { int size(); }
          record Square() implements Shape { public int size() { return 11; } }
          static class Limits { static int most = Integer.parseInt("22"); }
          static class Base { static int inherited() { return 55; } }
          static class Derived extends Base {}
          static int referred() { return 33; }
          @dev.behest.Order static int child() { return 44; }
          @dev.behest.Order(cache = true) static String all(Shape shape) {
            System.out.print("ran ");
            IntSupplier reference = Main::referred;
            return shape.size() + " " + Limits.most + " " + reference.getAsInt() + " " + child() + " " + Derived.inherited();
          }
          public static void main(String[] args) { System.out.print(all(new Square())); }
        }
        """;
    String answer = "11 22 33 44 55";
    assertThat(run(source)).isEqualTo("ran " + answer);
    assertThat(run("\n\n" + source.replace("reference", "renamed"))).isEqualTo(answer);
    for (String part : answer.split(" ", -1)) {
      assertThat(run(source.replace(part, "99"))).isEqualTo("ran " + answer.replace(part, "99"));
    }
  }

  @Test
  void aLambdaInMainDoesNotDisturbOneInTheProcedure() throws IOException {
    String source =
        """
        import java.util.stream.*;
        class Main {
          public static void main(String[] args) { System.out.print(sum(4)); }
          @dev.behest.Order(cache = true) static int sum(int n) {
            System.out.print("ran ");
            return IntStream.range(0, n).map(i -> i * i).sum();
          }
        }
        """;
    assertThat(run(source)).isEqualTo("ran 14");
    assertThat(run(source.replace("args) {", "args) { Runnable idle = () -> {};"))).isEqualTo("14");
    assertThat(run(source.replace("i * i", "i + i"))).isEqualTo("ran 12");
    assertThat(run(source.replace("sum(4)", "sum(3)"))).isEqualTo("ran 5");
  }

  @Test
  void changesToArgumentsAreCachedAndFailuresAreNot() throws IOException {
    String source =
        """
        import dev.behest.*;
        class Main {
          @Order(cache = true) static void twice(@InOut int[] n) { System.out.print("twice "); n[0] *= 2; }
          @Order(cache = true) static void fill(@Out Data<String> box) { System.out.print("fill "); box.set("full"); }
          @Order(cache = true) static int fail() { System.out.print("fail "); throw new IllegalStateException(); }
          public static void main(String[] args) {
            int[] n = {21};
            twice(n);
            System.out.print(n[0] + " ");
            Data<String> box = Data.empty();
            fill(box);
            System.out.print(box.get() + " ");
            try { System.out.print(fail()); } catch (IllegalStateException e) { System.out.print("caught"); }
          }
        }
        """;
    assertThat(run(source)).isEqualTo("twice 42 fill full fail caught");
    assertThat(run(source)).isEqualTo("42 full fail caught");
  }

  @Test
  void aFileThatIsOpenedByNameCounts(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("input"), "one");
    String source =
        """
        import java.nio.file.*;
        class Main {
          @dev.behest.Order(cache = true) static String read(String name) throws Exception {
            System.out.print("ran ");
            return Files.readString(Path.of(name));
          }
          public static void main(String[] args) throws Exception { System.out.print(read(args[0])); }
        }
        """;
    assertThat(run(source, file.toString())).isEqualTo("ran one");
    assertThat(run(source, file.toString())).isEqualTo("one");
    Files.writeString(file, "three");
    assertThat(run(source, file.toString())).isEqualTo("ran three");
  }

  @Test
  void aSubmittedEntryIsCachedHoweverLongItsResult() throws IOException {
    Program program =
        cluster.compile(
            """
            class Main {
              @dev.behest.Order(cache = true, main = true) static String line(int length) {
                System.out.print("ran");
                return "x".repeat(length);
              }
            }
            """);
    List<Boolean> ran = new ArrayList<>();
    for (int length : List.of(3, 3, 100_000, 100_000)) {
      JobId job = cluster.submit(program, null, "" + length);
      assertThat(cluster.awaitEnding(job).result()).isEqualTo("x".repeat(length));
      ran.add(!cluster.server().console(job, 0).isEmpty());
    }
    assertThat(ran).containsExactly(true, false, true, false);
  }

  private static String run(String source, String... arguments) throws IOException {
    Result result = cluster.run(cluster.compile(source), 0, arguments);
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }
}
