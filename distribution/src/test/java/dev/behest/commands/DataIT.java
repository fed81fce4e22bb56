package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import dev.behest.protocol.DataId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Files in submitted jobs, {@code behest data}, {@code pattern}, and plug-ins. */
class DataIT extends InShell {
  static final String PROGRAM =
      """
      import dev.behest.*;
      import java.nio.file.*;
      import java.util.*;
      class Tools {
        @Order static long size(@Streamed Path file) throws Exception {
          try (var in = Files.newInputStream(file)) {
            long size = 0;
            for (int read; (read = in.read(new byte[65536])) > 0; ) size += read;
            return size;
          }
        }
        @Order static Path copy(Path file) throws Exception { return Files.copy(file, Orders.scratch().resolve("copy.bin")); }
        @Order(main = true) static List<Object> job(Path directory, @Out Path report) throws Exception {
          Files.writeString(report, "size " + size(directory.resolve("big")));
          return List.of(directory, copy(directory.resolve("big")));
        }
        public static void main(String[] args) throws Exception { System.out.println(size(Path.of(args[0]))); }
      }
      """;

  private Path big;

  @BeforeEach
  void writeFiles() throws IOException {
    shell.write("Tools.java", PROGRAM);
    big = writeBig(shell, 3 << 20);
  }

  static Path writeBig(Shell shell, int size) throws IOException {
    byte[] bytes = new byte[size];
    new Random(1).nextBytes(bytes);
    return Files.write(shell.write("in put/big", ""), bytes);
  }

  @Test
  void aSubmittedJobKeepsItsFilesThroughRestartsUntilItIsPurged() throws Exception {
    assertThat(shell.run("submit", "Tools.java", "missing", "report.txt").err())
        .contains("There is no file missing");
    String job = shell.output("submit", "Tools.java", "in put", "report.txt").strip();
    Path original = Files.move(big, directory.resolve("original"));
    Shell.Started server = shell.startServer("0");
    shell.start("client", "--slots", "1");

    assertThat(shell.output("result", job)).isEqualTo("[in put, copy.bin]\n");
    assertThat(shell.output("pattern", job)).contains("Tools.size(file)", "sequential up", "65536");
    server.kill();
    shell.output("result", "--output", "got", job);
    assertThat(directory.resolve("got/report.txt")).hasContent("size " + (3 << 20));
    assertThat(directory.resolve("got/copy.bin")).hasSameBinaryContentAs(original);
    assertThat(directory.resolve("report.txt")).doesNotExist();

    shell.output("result", "--output", "got", job);
    shell.write("got/report.txt", "mine");
    assertThat(shell.run("result", "--output", "got", job).err()).contains("exists already");
    shell.output("purge");
    assertThat(shell.home().resolve("server/values")).isEmptyDirectory();
  }

  @Test
  void dataIsPutReplicatedMovedFoundByJobsAndFetched() throws Exception {
    shell.startServer("0");
    shell.start("client", "--slots", "1", "--site", "west").awaitOutput("joined");
    shell
        .start("client", "--slots", "1", "--site", "east", "--label", "a,b", "--watts", "90")
        .awaitOutput("joined");
    List<JsonElement> clients = shell.json("clients", "--json").getAsJsonArray().asList();
    JsonElement east = clients.getLast().getAsJsonObject().get("id");
    String id = shell.output("data", "put", "in put/big").strip();
    assertThat(id).isEqualTo(DataId.of(big).hex());

    assertThat(clientsOf(shell.json("data", "replicate", "--json", "big"))).hasSize(2);
    shell.output("data", "replicate", id.substring(0, 8), "--site", "east", "--move");
    Shell.eventually(() -> clientsOf(shell.json("data", "list", "--json")).equals(List.of(east)));
    shell.output("data", "get", "big", "back");
    assertThat(directory.resolve("back")).hasSameBinaryContentAs(big);

    shell.output("data", "put", "in put");
    shell.output("data", "get", "in put", "tree");
    assertThat(directory.resolve("tree/big")).hasSameBinaryContentAs(big);
    assertThat(shell.run("data", "get", "in put", "back").err()).contains("exists already");
    assertThat(shell.run("data", "get", "nothing").err()).contains("There is no data 'nothing'");
    shell.output("data", "remove", "big");
    shell.output("data", "remove", "in put");
    Shell.eventually(() -> shell.json("data", "list", "--json").getAsJsonArray().isEmpty());
  }

  @Test
  void aPolicyPlugsIn() throws Exception {
    Path source =
        shell.write(
            "plug/Eastern.java",
            """
            import dev.behest.server.policy.*;
            public class Eastern implements Policy {
              public String name() { return "eastern"; }
              public boolean admits(Task task, Candidate client) { return client.traits().site().equals("east"); }
            }
            """);
    shell.write("plug/META-INF/services/dev.behest.server.policy.Policy", "Eastern");
    String lib = System.getProperty("behest.dist") + "/lib/";
    tool(
        "javac",
        "-cp",
        lib + "behest-runtime-server.jar:" + lib + "behest-protocol.jar",
        source.toString());
    tool("jar", "cf", directory + "/eastern.jar", "-C", directory + "/plug", ".");
    assertThat(shell.run("server", "--policy", "eastern").err())
        .contains("There is no policy 'eastern'. There is: finish, fifo, energy.");

    shell
        .startAfter(
            "export BEHEST_PLUGINS=eastern.jar",
            "server",
            "--port",
            "0",
            "--policy",
            "eastern,finish")
        .awaitOutput("Listening");
    shell.start("client", "--slots", "1", "--site", "west").awaitOutput("joined");
    Shell.Started run =
        shell.start("run", "--server", shell.serverAddress(), "Tools.java", "in put/big");
    run.awaitOutput("Running as job");
    Shell.eventually(
        () ->
            shell
                .output("status", shell.runningJob())
                .contains("a client that the server's policy admits"));
    shell.start("client", "--slots", "1", "--site", "east");
    assertThat(run.await().out()).isEqualTo((3 << 20) + "\n");
  }

  private static List<JsonElement> clientsOf(JsonElement list) {
    return list.getAsJsonArray().get(0).getAsJsonObject().getAsJsonArray("clients").asList();
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }
}
