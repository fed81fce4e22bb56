package dev.behest.commands;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Against a standalone master and two workers on loopback, from Spark's jars. */
@Tag("clusters")
class SparkIT extends InShell {
  /** Spark's own scripts are not in its jars. Like them, this asks its launcher for the command. */
  private static final String SPARK_CLASS =
      """
      #!/bin/bash
      mapfile -d '' -t command < <("$JAVA_HOME/bin/java" -cp "$SPARK_HOME/jars/*" org.apache.spark.launcher.Main "$@" | tail -n +2)
      exec "${command[@]}"
      """;

  private WatchedServer server;

  @BeforeEach
  void installSpark() throws IOException {
    shell.write("spark/bin/spark-class", SPARK_CLASS).toFile().setExecutable(true);
    shell
        .write(
            "spark/bin/spark-submit",
            "#!/bin/sh\nexec \"$SPARK_HOME/bin/spark-class\" org.apache.spark.deploy.SparkSubmit \"$@\"\n")
        .toFile()
        .setExecutable(true);
    shell.write(
        "spark/conf/spark-defaults.conf",
        "spark.master.rest.enabled false\nspark.ui.enabled false\nspark.executor.extraJavaOptions -XX:TieredStopAtLevel=1\n");
    Path home = directory.resolve("spark");
    Files.createSymbolicLink(
        home.resolve("jars"), Path.of("../cluster-spark/target/spark/jars").toAbsolutePath());
    shell.environment.putAll(
        Map.of(
            "SPARK_HOME", home.toString(),
            "SPARK_SCALA_VERSION", "2.13",
            "SPARK_LOCAL_IP", "127.0.0.1",
            "SPARK_LOCAL_HOSTNAME", "127.0.0.1",
            "SPARK_LOCAL_DIRS", Files.createDirectory(directory.resolve("local")).toString(),
            "SPARK_DAEMON_JAVA_OPTS", "-XX:TieredStopAtLevel=1",
            "SPARK_SUBMIT_OPTS", "-XX:TieredStopAtLevel=1"));
    server = WatchedServer.start(shell);
  }

  @Test
  void theMainJobSurvivesAKilledExecutorAndClientsEndWithTheCommand() throws Exception {
    String port = "" + Ports.free("master").get("master");
    String master = "spark://127.0.0.1:" + port;
    daemon("master.Master", "--port", port).awaitOutput("ALIVE");
    for (String work : List.of("work/1", "work/2")) {
      daemon("worker.Worker", "--cores", "1", "--memory", "1g", "--work-dir", work, master);
    }
    Shell.Started command =
        shell.start("cluster", "spark", "--master", master, "--clients", "2", "--memory", "800m");
    assertThat(server.awaitClients(2))
        .allSatisfy(client -> assertThat(client.traits().memory() >> 20).isBetween(400L, 450L));
    server.runMainJobThrough(
        (_, worker) -> {
          ProcessHandle executor = worker.parent().flatMap(ProcessHandle::parent).orElseThrow();
          assertThat(Files.readString(Path.of("/proc/" + executor.pid() + "/cmdline"), ISO_8859_1))
              .contains("ExecutorBackend");
          executor.destroyForcibly();
          executor.onExit().join();
          Shell.signal("CONT", worker);
        });
    List<Server.Client> clients = server.awaitClients(2);
    server.assertKeyIsNowhere(
        directory.resolve("work"), shell.home().resolve("logs"), command.err());
    command.stop();
    server.awaitClients(0);
    Shell.eventually(
        () -> clients.stream().allMatch(client -> ProcessHandle.of(client.pid()).isEmpty()));
  }

  @Test
  void sendsTheKeyOnlyIfSparkEncrypts() throws Exception {
    Result plain = shell.run("cluster", "spark", "--master", "local", "--send-key");
    assertThat(plain.exitCode()).isOne();
    assertThat(plain.err()).contains("--send-key needs spark.authenticate");
    Shell.Started command =
        shell.start(
            "cluster",
            "spark",
            "--master",
            "local",
            "--send-key",
            "--conf",
            "spark.authenticate=true",
            "--conf",
            "spark.network.crypto.enabled=true");
    server.awaitClients(1);
    server.assertKeyIsNowhere(shell.home().resolve("logs"));
    command.kill();
    server.awaitClients(0);
  }

  @Test
  void saysWhyAClientCannotStart() throws Exception {
    Result result =
        shell.run("cluster", "spark", "--master", "local", "--client-key", "/no/such.key");
    assertThat(result.exitCode()).isOne();
    assertThat(result.err()).contains("There is no key file at /no/such.key");
  }

  private Shell.Started daemon(String name, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(List.of("spark/bin/spark-class", "org.apache.spark.deploy." + name));
    command.addAll(List.of("--host", "127.0.0.1", "--webui-port", "0"));
    command.addAll(List.of(arguments));
    return shell.startOther(command.toArray(String[]::new));
  }
}
