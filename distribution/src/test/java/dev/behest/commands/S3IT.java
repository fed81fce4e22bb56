package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.behest.protocol.DataId;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Against SeaweedFS, which {@code ./test} installs if it can. */
class S3IT extends InShell {
  private static final String KEYS =
      "export AWS_ACCESS_KEY_ID=behest AWS_SECRET_ACCESS_KEY=not-for-logs";

  private Process weed;
  private int filerPort;
  private String store;

  @BeforeEach
  void startStore() throws Exception {
    String program = System.getenv("BEHEST_TEST_WEED");
    assumeTrue(program != null, "SeaweedFS is not installed");
    Path users =
        shell.write(
            "s3.json",
            """
            {"identities": [{"name": "behest", "actions": ["Admin", "Read", "Write", "List"],
              "credentials": [{"accessKey": "behest", "secretKey": "not-for-logs"}]}]}""");
    List<String> command =
        new ArrayList<>(
            List.of(
                program,
                "server",
                "-s3",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                "-master.telemetry=false",
                "-s3.port.iceberg=0",
                "-master.volumeSizeLimitMB=256",
                "-volume.max=30",
                "-volume.minFreeSpace=100MiB",
                "-dir=" + Files.createDirectory(directory.resolve("weed")),
                "-s3.config=" + users));
    Map<String, Integer> ports =
        Ports.free(
            "master.port",
            "master.port.grpc",
            "volume.port",
            "volume.port.grpc",
            "filer.port",
            "filer.port.grpc",
            "s3.port",
            "s3.port.grpc");
    ports.forEach((option, port) -> command.add("-" + option + "=" + port));
    filerPort = ports.get("filer.port");
    store = "s3://bucket/some/prefix?endpoint=http://127.0.0.1:" + ports.get("s3.port");
    weed =
        new ProcessBuilder(command)
            .directory(directory.toFile())
            .redirectErrorStream(true)
            .redirectOutput(directory.resolve("weed.log").toFile())
            .start();
    Shell.eventually(() -> Ports.isOpen(ports.get("s3.port")) && Ports.isOpen(filerPort));
    askFiler(HttpRequest.newBuilder(filer("")).POST(HttpRequest.BodyPublishers.noBody()));
  }

  @AfterEach
  void stopStore() {
    if (weed != null) {
      weed.destroyForcibly().onExit().join();
    }
  }

  @Test
  void clientsAndCommandsUseTheStoreAndTheServerHoldsNoData() throws Exception {
    shell.write("Tools.java", DataIT.PROGRAM);
    // It is written in two parts.
    Path big = DataIT.writeBig(shell, 17 << 20);
    Result refused =
        shell.startAfter(KEYS + "-wrong", "server", "--port", "0", "--data-store", store).await();
    assertThat(refused.err())
        .startsWith("behest: Cannot use the data store " + store)
        .doesNotContain("not-for-logs")
        .hasLineCount(1);

    shell.startAfter(KEYS, "server", "--port", "0", "--data-store", store).awaitOutput("Listening");
    shell.startAfter(KEYS, "client", "--slots", "1");
    shell.startAfter(KEYS, "client", "--slots", "1");
    String job = withKeys("submit", "Tools.java", "in put", "report.txt").strip();
    withKeys("result", "--output", "got", job);

    assertThat(directory.resolve("got/report.txt")).hasContent("size " + (17 << 20));
    assertThat(directory.resolve("got/copy.bin")).hasSameBinaryContentAs(big);
    assertThat(shell.home().resolve("server/values")).doesNotExist();
    assertThat(objects()).contains(DataId.of(big).hex());
    shell.output("purge");
    assertThat(objects()).doesNotContain(DataId.of(big).hex());
  }

  private String withKeys(String... arguments) throws Exception {
    Result result = shell.startAfter(KEYS, arguments).await();
    assertThat(result.exitCode()).as(result.err()).isZero();
    return result.out();
  }

  /** As the service's own file interface lists them. */
  private String objects() throws Exception {
    StringBuilder all = new StringBuilder();
    Matcher spaces = Pattern.compile("some/prefix/[0-9a-f]{12}").matcher(list("some/prefix"));
    while (spaces.find()) {
      all.append(list(spaces.group()));
    }
    return all.toString();
  }

  private String list(String path) throws Exception {
    return askFiler(HttpRequest.newBuilder(filer(path + "/")).header("Accept", "application/json"));
  }

  private URI filer(String path) {
    return URI.create("http://127.0.0.1:" + filerPort + "/buckets/bucket/" + path);
  }

  private static String askFiler(HttpRequest.Builder request) throws Exception {
    try (HttpClient http = HttpClient.newHttpClient()) {
      return http.send(request.build(), HttpResponse.BodyHandlers.ofString()).body();
    }
  }
}
