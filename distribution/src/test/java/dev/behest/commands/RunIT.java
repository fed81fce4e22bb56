package dev.behest.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** {@code behest run} behaves as {@code java} does. */
class RunIT extends InShell {
  private static final String ENDLESS =
      """
      class Endless {
        @dev.behest.Order static void spin() { System.out.println("spinning"); while (true) {} }
        public static void main(String[] args) { spin(); }
      }
      """;

  @Test
  void passesArgumentsInputSettingsAndTheExitCode() throws Exception {
    shell.write("@file", "not to be read");
    shell.write(
        "Echo.java",
        """
        import dev.behest.Order;
        @Order static String setting() { return System.getProperty("unit") + System.getProperty("early") + " " + String.format("%.1f", 1.5); }
        void main(String[] args) {
          IO.println(List.of(args) + " " + IO.readln() + " " + System.getProperty("late"));
          IO.println(setting() + " " + (Runtime.getRuntime().maxMemory() < 300 << 20));
          System.exit(3);
        }
        """);
    Shell.Started run =
        shell.start(
            "run",
            "--clients",
            "1",
            "-Dunit=a b",
            "-Duser.language=de",
            "-J-Xmx256m",
            "-J-Dearly=yes",
            "Echo.java",
            "--slots",
            "--",
            "@file",
            "-Dlate=1",
            "");
    try (OutputStream in = run.process().getOutputStream()) {
      in.write("typed\n".getBytes(UTF_8));
    }
    assertThat(run.await())
        .isEqualTo(
            new Result("[--slots, --, @file, -Dlate=1, ] typed null\na byes 1,5 true\n", "", 3));
  }

  @Test
  void runsAJarBuiltWithoutTheProcessorWithItsLibraries() throws Exception {
    Path library =
        shell.write(
            "lib/tools/Twice.java",
            "package tools; public class Twice { @dev.behest.Order public static int of(int n) { return 2 * n; } }");
    Path loose =
        shell.write("loose/One.java", "public class One { public static int get() { return 1; } }");
    Path main =
        shell.write(
            "app/App.java",
            "public class App { public static void main(String[] a) { System.out.println(tools.Twice.of(20) + One.get()); } }");
    tool(
        "javac",
        "-proc:none",
        "-cp",
        shell.output("classpath").strip(),
        library.toString(),
        loose.toString(),
        main.toString());
    tool("jar", "cf", directory + "/my lib.jar", "-C", directory + "/lib", ".");
    Path manifest =
        shell.write("manifest", "Main-Class: App\nClass-Path: my%20lib.jar missing.jar\n");
    tool("jar", "cfm", directory + "/app.jar", manifest.toString(), "-C", directory + "/app", ".");

    assertThat(shell.run("run", "--clients", "1", "--classpath", "loose", "app.jar"))
        .isEqualTo(new Result("41\n", "", 0));
    assertThat(onlyJob().get("ordersRun").getAsInt()).isOne();
  }

  @Test
  void keepsTheRecordsOfAnEmbeddedRun() throws Exception {
    shell.write(
        "Loud.java",
        """
        class Loud {
          @dev.behest.Order static void shout() { System.out.println("out"); System.err.println("err"); throw new Error("boom"); }
          public static void main(String[] args) { shout(); }
        }
        """);
    Result run = shell.run("run", "Loud.java");
    String job = onlyJob().get("id").getAsString().substring(0, 6);
    assertThat(shell.run("logs", job)).isEqualTo(new Result("out\n", run.err(), 0));
    assertThat(shell.run("result", job).exitCode()).isOne();
    String failed =
        shell
            .json("orders", "--json", job)
            .getAsJsonArray()
            .get(1)
            .getAsJsonObject()
            .get("id")
            .getAsString();
    assertThat(shell.output("order", failed.substring(0, 11)))
        .contains("Loud.shout", "Loud.java:3", "failed", "java.lang.Error: boom");
  }

  @Test
  void cancelAndSignalsEndARunAndItsClients() throws Exception {
    shell.write("Endless.java", ENDLESS);
    Shell.Started cancelled = shell.start("run", "Endless.java");
    cancelled.awaitOutput("spinning");
    shell.output("cancel", onlyJob().get("id").getAsString());
    assertThat(cancelled.await().exitCode()).isEqualTo(130);

    Shell.Started stopped = shell.start("run", "--clients", "1", "Endless.java");
    stopped.awaitOutput("spinning");
    ProcessHandle worker = stopped.process().children().findFirst().orElseThrow();
    stopped.stop();
    Shell.eventually(() -> !worker.isAlive());
    assertThat(shell.output("jobs").lines().filter(line -> line.contains("cancelled"))).hasSize(2);
  }

  @Test
  void aKilledRunShowsAsFailed() throws Exception {
    shell.write("Endless.java", ENDLESS);
    Shell.Started run = shell.start("run", "Endless.java");
    run.awaitOutput("spinning");
    assertThat(onlyJob().get("state").getAsString()).isEqualTo("running");
    run.process().destroyForcibly().waitFor();
    assertThat(onlyJob().get("state").getAsString()).isEqualTo("failed");
  }

  @Test
  void aRunInMemoryLeavesNoStore() throws Exception {
    shell.output("sample", "--store", "memory", "features", "--columns", "8");
    assertThat(Files.isDirectory(shell.home().resolve("runs"))).isTrue();
    assertThat(shell.home().resolve("runs")).isEmptyDirectory();
  }

  private JsonObject onlyJob() throws Exception {
    return shell.json("jobs", "--json").getAsJsonArray().asList().getFirst().getAsJsonObject();
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
