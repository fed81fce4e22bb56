package dev.behest.benchmarks;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.behest.protocol.Server;
import dev.behest.protocol.Traffic;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Starts Behest's commands and plain JVMs, with a throw-away home. */
final class Launcher implements AutoCloseable {
  private static final String PORT = "7438";
  static final String ADDRESS = "127.0.0.1:" + PORT;
  private static final int JOIN_TRIES = 60;
  private static final int STOP_SECONDS = 10;

  private final Path root;
  // Ray has sockets under it, whose paths may be 107 bytes long.
  private final Path home = Files.createTempDirectory("bench");
  private final List<Process> background = new ArrayList<>();

  Launcher(Path root) throws IOException {
    this.root = root;
  }

  Path file(String fromRoot) {
    return root.resolve(fromRoot);
  }

  Path home() {
    return home;
  }

  /** Runs a program under Behest, and returns its output. */
  String run(List<String> options, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = runCommand(options, main);
    command.addAll(List.of(arguments));
    return outputOf(command);
  }

  List<String> runCommand(List<String> options, Class<?> main) {
    List<String> command = behest("run", "--main-class", main.getName());
    command.addAll(options);
    if (!options.contains("--server")) {
      // A run is refused unless it has each label that a procedure of its jar asks for.
      command.addAll(List.of("--label", "client-0,client-1"));
    }
    command.addAll(List.of("--classpath", root.resolve("target/dist/samples") + "/*"));
    command.add(root.resolve("benchmarks/target/behest-benchmarks.jar").toString());
    return command;
  }

  /** Starts a program for the caller to talk to, under Behest or plain {@code java}. */
  Process open(boolean underBehest, List<String> options, Class<?> main, List<String> arguments)
      throws IOException {
    List<String> command = underBehest ? runCommand(options, main) : javaCommand(options, main);
    command.addAll(arguments);
    return open(command, Map.of());
  }

  String errors() throws IOException {
    return Files.readString(log());
  }

  /** Runs a program under plain {@code java}, and returns its output. */
  String java(List<String> options, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = javaCommand(options, main);
    command.addAll(List.of(arguments));
    return outputOf(command);
  }

  Process open(List<String> command, Map<String, String> environment) throws IOException {
    ProcessBuilder builder = builder(command);
    builder.environment().putAll(environment);
    background.add(builder.start());
    return background.getLast();
  }

  /** Starts a cluster of one-slot clients, and a program on it for the caller to talk to. */
  Process openOnCluster(int clients, Class<?> main) throws IOException, InterruptedException {
    return open(true, List.of("--server", startCluster(clients)), main, List.of());
  }

  /**
   * Starts a server and one-slot clients, all with their defaults. Returns the server's address.
   */
  String startCluster(int clients) throws IOException, InterruptedException {
    startServer();
    for (int i = 0; i < clients; i++) {
      start(behest("client", "--slots", "1", "--label", "client-" + i));
    }
    for (int tries = 0; json("clients").getAsJsonArray().size() < clients; tries++) {
      if (tries == JOIN_TRIES) {
        throw new IllegalStateException("The clients did not join");
      }
    }
    return ADDRESS;
  }

  Process startServer(String... options) throws IOException {
    List<String> command = behest("server", "--port", PORT);
    command.addAll(List.of(options));
    Process server = open(command, Map.of());
    if (server.inputReader().readLine() == null) {
      throw new IllegalStateException("The server did not start:\n" + errors());
    }
    return server;
  }

  Path keyFile() {
    return home.resolve("behest.key");
  }

  /** The sum over all that have joined the server, a {@code run} too. */
  Traffic traffic() throws IOException {
    Traffic sum = Traffic.NONE;
    for (Server.Client client :
        Connection.open(Address.parse(ADDRESS), ClusterKey.read(keyFile())).clients()) {
      Traffic own = client.traffic();
      sum =
          new Traffic(
              sum.encoded() + own.encoded(),
              sum.hashed() + own.hashed(),
              sum.decoded() + own.decoded(),
              sum.fromClients() + own.fromClients(),
              sum.fromServer() + own.fromServer());
    }
    return sum;
  }

  String lastJob() throws IOException, InterruptedException {
    return json("jobs")
        .getAsJsonArray()
        .asList()
        .getLast()
        .getAsJsonObject()
        .get("id")
        .getAsString();
  }

  /** Those on its last line. */
  static double[] figuresOf(String output) {
    return Arrays.stream(output.lines().toList().getLast().split(" ", -1))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }

  /** Checks that the last job ran that many orders, spread over that many clients. */
  void checkOrders(long expected, int clients) throws IOException, InterruptedException {
    JsonObject status = json("status", lastJob()).getAsJsonObject();
    long ranOn =
        status.getAsJsonArray("counts").asList().stream()
            .map(JsonElement::getAsJsonObject)
            .filter(count -> count.get("run").getAsLong() > 0)
            .map(count -> count.get("client"))
            .distinct()
            .count();
    if (status.get("ordersRun").getAsLong() != expected || ranOn != clients) {
      throw new IllegalStateException(
          "Expected %d orders on %d clients: %s".formatted(expected, clients, status));
    }
  }

  void stopAll() {
    for (Process process : background.reversed()) {
      List<ProcessHandle> all =
          Stream.concat(Stream.of(process.toHandle()), process.descendants()).toList();
      process.toHandle().destroy();
      process.onExit().completeOnTimeout(process, STOP_SECONDS, TimeUnit.SECONDS).join();
      all.forEach(ProcessHandle::destroyForcibly);
    }
    background.clear();
  }

  @Override
  public void close() throws IOException {
    stopAll();
    try (Stream<Path> files = Files.walk(home)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  JsonElement json(String... arguments) throws IOException, InterruptedException {
    List<String> command = behest(arguments);
    command.add("--json");
    return JsonParser.parseString(outputOf(command));
  }

  void start(List<String> command) throws IOException {
    background.add(builder(command).redirectOutput(ProcessBuilder.Redirect.DISCARD).start());
  }

  String outputOf(List<String> command) throws IOException, InterruptedException {
    Process process = builder(command).start();
    String output = process.inputReader().lines().collect(Collectors.joining("\n"));
    if (process.waitFor() != 0) {
      throw new IllegalStateException(command + " failed:\n" + output + "\n" + errors());
    }
    return output;
  }

  ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.appendTo(log().toFile()));
    builder.environment().put("BEHEST_HOME", home.toString());
    // PoCL would otherwise take the peers' arithmetic faults from their JVMs.
    builder.environment().put("POCL_SIGFPE_HANDLER", "0");
    return builder;
  }

  private Path log() {
    return home.resolve("errors.log");
  }

  List<String> behest(String... arguments) {
    List<String> command =
        new ArrayList<>(List.of("sh", root.resolve("target/dist/bin/behest").toString()));
    command.addAll(List.of(arguments));
    return command;
  }

  private List<String> javaCommand(List<String> options, Class<?> main) {
    String own = file("target/dist/lib") + "/*";
    return javaCommand(options, own + ":" + System.getProperty("java.class.path"), main);
  }

  static List<String> javaCommand(List<String> options, String classPath, Class<?> main) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(options);
    command.addAll(List.of("-cp", classPath, main.getName()));
    return command;
  }
}
