package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs the built {@code behest} command in real processes, in a directory with a home of its own.
 */
final class Shell implements AutoCloseable {
  /** A command that has been started. */
  record Started(Process process, Path out, Path err) {
    Result await() throws IOException, InterruptedException {
      assertThat(process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS)).as("ended").isTrue();
      // Whether this note comes depends on the machine's speed.
      String notes = Files.readString(err).replaceAll("behest: Slots stood idle.*\\R", "");
      return new Result(Files.readString(out), notes, process.exitValue());
    }

    String output() throws IOException, InterruptedException {
      Result result = await();
      assertThat(result.exitCode()).as(result.err() + result.out()).isZero();
      return result.out();
    }

    String printed() throws IOException {
      return Files.readString(out) + Files.readString(err);
    }

    void stop() throws IOException, InterruptedException {
      process.destroy();
      await();
    }

    void kill() {
      process.destroyForcibly().onExit().join();
    }

    void awaitOutput(String text) {
      eventually(() -> printed().contains(text));
    }
  }

  private static final int PATIENCE_SECONDS = 90;

  static final Path DIST = Path.of(System.getProperty("behest.dist"));
  static final Path ARCHIVE =
      DIST.resolveSibling("behest-" + System.getProperty("behest.version") + ".tar.gz");

  /** What its commands have beside this JVM's own. */
  final Map<String, String> environment = new HashMap<>();

  private final Path directory;
  private final List<Process> processes = new ArrayList<>();

  Shell(Path directory) {
    this.directory = directory;
    environment.put("BEHEST_HOME", home().toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
  }

  static void eventually(Callable<Boolean> condition) {
    await().atMost(PATIENCE_SECONDS, TimeUnit.SECONDS).pollInSameThread().until(condition);
  }

  Path home() {
    return directory.resolve("a home");
  }

  Path write(String name, String content) throws IOException {
    Files.createDirectories(directory.resolve(name).getParent());
    return Files.writeString(directory.resolve(name), content);
  }

  Started start(String... arguments) throws IOException {
    return startAfter("true", arguments);
  }

  /** {@code setUp} is a shell command, such as one that sets a limit. */
  Started startAfter(String setUp, String... arguments) throws IOException {
    String launcher = DIST + "/bin/behest";
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", setUp + " && exec sh \"$0\" \"$@\"", launcher));
    command.addAll(List.of(arguments));
    return startOther(command.toArray(String[]::new));
  }

  /** Starts another program than {@code behest}. */
  Started startOther(String... command) throws IOException {
    Path out = Files.createTempFile(directory, "out", "");
    Path err = Files.createTempFile(directory, "err", "");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(environment);
    processes.add(builder.start());
    return new Started(processes.getLast(), out, err);
  }

  Result run(String... arguments) throws IOException, InterruptedException {
    return start(arguments).await();
  }

  /** Runs a command that must succeed, and returns its output. */
  String output(String... arguments) throws IOException, InterruptedException {
    return start(arguments).output();
  }

  /** The same for another program. */
  String outputOfOther(String... command) throws IOException, InterruptedException {
    return startOther(command).output();
  }

  /** Those directories, and the Maven that runs the tests. */
  void putOnPath(Path... directories) {
    Stream<String> first = Stream.of(directories).map(Path::toString);
    Stream<String> rest =
        Stream.of(System.getProperty("maven.home") + "/bin", System.getenv("PATH"));
    environment.put("PATH", Stream.concat(first, rest).collect(Collectors.joining(":")));
  }

  static String jdkTool(String name) {
    return Path.of(System.getProperty("java.home"), "bin", name).toString();
  }

  static void signal(String name, ProcessHandle process) throws IOException, InterruptedException {
    String kill = "kill -s " + name + " " + process.pid();
    assertThat(new ProcessBuilder("sh", "-c", kill).start().waitFor()).isZero();
  }

  /** Skips the test unless they are all on the path. */
  void assumeInstalled(String... programs) throws IOException, InterruptedException {
    for (String program : programs) {
      Result found = startOther("sh", "-c", "command -v " + program).await();
      assumeTrue(found.exitCode() == 0, program + " is not installed");
    }
  }

  JsonElement json(String... arguments) throws IOException, InterruptedException {
    return JsonParser.parseString(output(arguments));
  }

  Started startServer(String port) throws IOException {
    Started server = start("server", "--port", port);
    server.awaitOutput("Listening");
    return server;
  }

  String serverAddress() throws IOException {
    return Files.readString(home().resolve("server/endpoint")).strip();
  }

  String runningJob() throws IOException, InterruptedException {
    return json("jobs", "--json").getAsJsonArray().asList().stream()
        .map(JsonElement::getAsJsonObject)
        .filter(job -> job.get("state").getAsString().equalsIgnoreCase("running"))
        .map(job -> job.get("id").getAsString())
        .findFirst()
        .orElseThrow();
  }

  @Override
  public void close() {
    for (Process process : processes) {
      List<ProcessHandle> family = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      family.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
