package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code report}, {@code plan} and {@code run --plan}. */
class AnalysisIT extends InShell {
  private static final String PAIRS =
      """
      import dev.behest.Order;
      class Pairs {
        @Order static byte[] make(int seed) { byte[] bytes = new byte[4_000_000]; bytes[0] = (byte) seed; return bytes; }
        @Order static int join(byte[] one, byte[] other) { return one[0] * other[0]; }
        @Order static int pairs(int count) { return all(count); }
        static int all(int count) {
          int sum = 0;
          for (int i = 0; i < count; i++) sum += join(make(2 * i), make(2 * i + 1));
          return sum;
        }
        public static void main(String[] args) {
          int count = Integer.parseInt(args[0]);
          System.out.println(args.length > 1 ? pairs(count) : all(count));
        }
      }
      """;

  @Test
  void aReportIsTextJsonAndThreeFiles() throws Exception {
    String job = run("68\n", "--slots", "1", "Pairs.java", "4", "nested");
    assertThat(
            shell.output(
                "report",
                job.substring(0, 5),
                "--html",
                "r.html",
                "--perfetto",
                "r.json",
                "--dot",
                "r.dot"))
        .contains(
            "13 run, 13 recorded", "CRITICAL PATH", "Pairs.java:8", "A device would give no gain");
    assertThat(directory.resolve("r.dot")).content().contains("Pairs.join", "label=\"4 MB\"");
    assertThat(directory.resolve("r.json")).content().startsWith("{\"traceEvents\":[");
    assertThat(directory.resolve("r.html"))
        .content()
        .contains("Pairs.make")
        .doesNotContainPattern("<(script|link)[^>]* (src|href)=\"[^d]");
    JsonObject report = shell.json("report", job, "--json").getAsJsonObject();
    assertThat(report.get("criticalPathSeconds").getAsDouble())
        .isPositive()
        .isLessThan(report.get("workSeconds").getAsDouble());
    assertThat(shell.run("report", job, "--html", "nowhere/r.html").err())
        .contains("nowhere/r.html: its directory does not exist");
    assertThat(shell.run("plan", job, "--clients", "0").err())
        .contains("--clients must be from 1 to 10000");
    assertThat(shell.run("run", "--plan", "r.json", "Pairs.java", "1").err())
        .contains("Cannot follow the plan in r.json");
  }

  /** Over links this slow, the moves are the same however long each order took. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunFollowsItsPlanAndGetsByOnAnotherJobAndCluster(boolean isNested) throws Exception {
    List<String> program =
        isNested ? List.of("Pairs.java", "4", "nested") : List.of("Pairs.java", "4");
    String job = run("68\n", with(program, "--slots", "1"));
    JsonObject plan =
        shell
            .json(
                "plan",
                job,
                "--clients",
                "2",
                "--bandwidth",
                "0.1",
                "--json",
                "--save",
                "best.json",
                "--save-initial",
                "first.json")
            .getAsJsonObject();
    assertThat(plan.get("predictedSeconds").getAsDouble()).isPositive();
    assertThat(plan.getAsJsonObject("after").get("bytesMoved").getAsLong()).isZero();
    assertThat(bytesMovedUnder("first.json", program)).isGreaterThan(4_000_000);
    assertThat(bytesMovedUnder("best.json", program)).isZero();
    run("250\n", "--plan", "first.json", "--clients", "1", "Pairs.java", "6");
    run("26\n", "--plan", "first.json", "Pairs.java", "3", "nested");
  }

  @Test
  void aRunThatWasKilledHasAReportAndCountsEachOrderOnceWhenResumed() throws Exception {
    shell.write(
        "Halves.java",
        """
        class Halves {
          @dev.behest.Order static int half(int n) throws Exception {
            if (n == 0) { Thread.sleep(5); return 1; }
            return half(n - 1) + half(n - 1);
          }
          public static void main(String[] args) throws Exception {
            if (half(3) == 8) System.out.println("at the gate");
            while (!new java.io.File("gate").exists()) Thread.sleep(5);
            System.out.println(half(3));
          }
        }
        """);
    Shell.Started first = shell.start("run", "--slots", "1", "Halves.java");
    first.awaitOutput("at the gate");
    String job = shell.runningJob();
    Shell.eventually(() -> shell.run("report", job).out().contains(" 15 recorded"));
    assertThat(shell.run("plan", job).err()).contains("is still running");
    first.kill();
    assertThat(shell.output("report", job)).contains(" 15 recorded");
    shell.write("gate", "");
    shell.output("run", "--slots", "1", "--resume", job);
    assertThat(shell.output("report", job))
        .contains(" 30 recorded", "on 1 slot of 1 client", "1 from an earlier attempt");
  }

  /** On a busy machine, an order could run out of patience, or go to a client that is guessing. */
  private long bytesMovedUnder(String plan, List<String> program) throws Exception {
    shell.write(
        plan,
        Files.readString(directory.resolve(plan))
            .replaceAll("\"patience\": [^,]*", "\"patience\": 80"));
    String job =
        run(
            "68\n",
            with(
                program, "-Dbehest.ahead=never", "--plan", plan, "--clients", "2", "--slots", "1"));
    return shell.json("report", job, "--json").getAsJsonObject().get("bytesMoved").getAsLong();
  }

  private static String[] with(List<String> program, String... options) {
    return Stream.concat(Stream.of(options), program.stream()).toArray(String[]::new);
  }

  /** Returns the job's id. */
  private String run(String output, String... arguments) throws IOException, InterruptedException {
    shell.write("Pairs.java", PAIRS);
    assertThat(shell.output(with(List.of(arguments), "run"))).isEqualTo(output);
    return shell
        .json("jobs", "--json")
        .getAsJsonArray()
        .asList()
        .getLast()
        .getAsJsonObject()
        .get("id")
        .getAsString();
  }
}
