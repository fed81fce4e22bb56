package dev.behest.admin.provision;

import static java.util.Objects.requireNonNullElse;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.Installation;
import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Tool;
import dev.behest.admin.launch.ClientOptions;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.client.Client;
import dev.behest.hook.Library;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest cluster spark}. */
@Command(
    name = "spark",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Run clients on a Spark cluster's executors, until stopped.",
      "They are sent Behest, and need a JDK 25. Without --server they join this home's server."
    })
public final class SparkCommand implements Callable<Integer> {
  private static final String APPLICATION = "dev.behest.spark.Driver";
  private static final Duration PERIOD = Duration.ofSeconds(1);
  private static final Duration EXIT_TIME = Duration.ofSeconds(30);

  /** After this long with clients missing, the user is told where to look. */
  private static final int PATIENT_PERIODS = 60;

  @Option(
      names = "--master",
      required = true,
      paramLabel = "URL",
      description = "As for spark-submit, such as spark://HOST:7077.")
  private String master = "";

  @Mixin private ServerOptions server;
  @Mixin private ClientShape shape;

  @Option(
      names = "--spark-home",
      paramLabel = "DIR",
      description = "Spark's installation (default: $SPARK_HOME, or spark-submit on the PATH).")
  private @Nullable Path sparkHome;

  @Option(names = "--conf", paramLabel = "NAME=VALUE", description = "A Spark property.")
  private Map<String, String> properties = new LinkedHashMap<>();

  @Option(
      names = "--java-home",
      paramLabel = "DIR",
      description =
          "The JDK 25 on the executors' machines (default: their own, or one in a usual place).")
  private String javaHome = "";

  @Option(
      names = "--client-key",
      paramLabel = "FILE",
      description = "The key file on those machines (default: where it is here).")
  private @Nullable String clientKey;

  @Option(
      names = "--send-key",
      description =
          "Send the key through Spark instead, which must authenticate and encrypt its traffic.")
  private boolean sendKey;

  @Mixin private ClientOptions client;

  private volatile boolean isStopping;

  SparkCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    int count = shape.clients(1, 1);
    Target target = Target.of(server);
    String name = Client.newName("spark");
    Path log = Home.current().logs().resolve(name + ".log");
    Path archive = log.resolveSibling(name + ".zip");
    archive.toFile().deleteOnExit();
    try (FileSystem jar = FileSystems.newFileSystem(Installation.libraryJar())) {
      Files.copy(jar.getPath(Library.RUNTIME), archive);
    }
    Process driver = start(command(count, name, target, archive), log);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  isStopping = true;
                  Tool.dismiss(driver, EXIT_TIME);
                }));
    Terminal.note("Started the Spark application " + name + ". Its log is " + log);
    follow(driver, target.server(), name, count);
    if (!isStopping) {
      Terminal.note("The Spark application has ended. " + Logs.tail(log));
    }
    return 1;
  }

  private List<String> command(int count, String name, Target target, Path archive) {
    int cpus = requireNonNullElse(shape.cpus(), 1);
    Map<String, Object> all = new LinkedHashMap<>();
    // A client is a task that fills an executor, and never ends.
    all.put("spark.executor.cores", cpus);
    all.put("spark.task.cpus", cpus);
    all.put("spark.cores.max", count * cpus);
    all.put("spark.executor.instances", count);
    all.put("spark.dynamicAllocation.enabled", false);
    all.put("spark.speculation", false);
    all.put("spark.ui.showConsoleProgress", false);
    if (shape.memory != null) {
      all.put("spark.executor.memory", shape.memory);
    }
    all.putAll(properties);
    List<String> command =
        new ArrayList<>(List.of(sparkSubmit(), "--master", master, "--name", name));
    command.addAll(List.of("--deploy-mode", "client", "--class", APPLICATION));
    command.addAll(List.of("--archives", archive.toUri() + "#behest"));
    all.forEach((property, value) -> command.addAll(List.of("--conf", property + "=" + value)));
    command.add(Installation.sparkApplication().toUri().toString());
    command.addAll(List.of("" + count, javaHome, sendKey ? target.keyFile().toString() : ""));
    command.addAll(client.arguments(target.address()));
    command.addAll(
        List.of("--name=" + name, "--slots=" + cpus, "--temporary", "--until-input-ends"));
    if (!sendKey) {
      command.add("--key=" + requireNonNullElse(clientKey, target.keyFile()));
    }
    return command;
  }

  private String sparkSubmit() {
    String home = sparkHome != null ? sparkHome.toString() : System.getenv("SPARK_HOME");
    return home == null || home.isEmpty()
        ? "spark-submit"
        : Path.of(home, "bin", "spark-submit").toString();
  }

  private static Process start(List<String> command, Path log) {
    try {
      return new ProcessBuilder(command)
          .redirectErrorStream(true)
          .redirectOutput(log.toFile())
          .start();
    } catch (IOException e) {
      throw new RefusedException(
          "Cannot run %s. Name Spark's installation with --spark-home, or set SPARK_HOME."
              .formatted(command.getFirst()));
    }
  }

  private static void follow(Process driver, Server server, String name, int count)
      throws InterruptedException {
    Set<String> seen = new HashSet<>();
    for (int periods = 1; !driver.waitFor(PERIOD); periods++) {
      try {
        server.clients().stream()
            .filter(it -> it.name().startsWith(name) && seen.add(it.name()))
            .forEach(it -> Terminal.note(Words.joined(it)));
      } catch (RemoteException | RefusedException e) {
        // The clients wait for the server, and so does this.
      }
      if (periods == PATIENT_PERIODS && seen.size() < count) {
        Terminal.note(
            "Only %d of %d clients have joined. Spark may have no more cores or memory free: see its log."
                .formatted(seen.size(), count));
      }
    }
  }
}
