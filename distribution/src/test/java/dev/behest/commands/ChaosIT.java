package dev.behest.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The main job, and a chain over files, give the reference answer while real processes are killed,
 * stopped and cut off. Even runs are submitted and odd ones attached. {@code scripts/chaos} does a
 * hundred.
 */
class ChaosIT extends InShell {
  private enum Fault {
    KILL_CLIENT,
    KILL_SERVER,
    STOP_CLIENT,
    STOP_SERVER,
    CUT
  }

  private static final int COLUMNS = 25;
  private static final int FILES = 12;

  private final List<Shell.Started> clients = new ArrayList<>();
  private ChaosProxy proxy;
  private Shell.Started server;
  private Server records;

  @BeforeEach
  void startCluster() throws Exception {
    proxy = new ChaosProxy();
    startServer();
    for (int i = 0; i < 2; i++) {
      clients.add(shell.start("client", "--server", proxy.address(), "--slots", "1"));
    }
  }

  @AfterEach
  void closeProxy() throws IOException {
    proxy.close();
  }

  @Test
  void theAnswerIsTheReference() throws Exception {
    for (int seed : seeds()) {
      MainJobIT.assertReference(
          new Result(run(seed, "features", "--columns", "" + COLUMNS, "--json"), "", 0), COLUMNS);
    }
  }

  /** A submitted job makes its files and returns them, and a run packs some into its directory. */
  @Test
  void filesComeThroughWhole() throws Exception {
    for (int i = 0; i < FILES; i++) {
      shell.write(
          "in/" + i,
          new Random(i)
              .ints(500_000, 0, 1000)
              .mapToObj(Integer::toString)
              .collect(Collectors.joining(" ")));
    }
    List<String> references =
        List.of(
            totalsOf(shell.output("sample", "compress", "" + FILES, "3")),
            totalsOf(shell.output("sample", "compress", "in", "reference")));
    for (int seed : seeds()) {
      String output =
          seed % 2 == 0
              ? run(seed, "compress", "" + FILES, "3")
              : run(seed, "compress", "in", "out");
      assertThat(totalsOf(output)).as("run %d", seed).isEqualTo(references.get(seed % 2));
      for (int i = 0; seed % 2 == 1 && i < FILES; i++) {
        assertThat(directory.resolve("out/" + i + ".gz"))
            .hasSameBinaryContentAs(directory.resolve("reference/" + i + ".gz"));
        Files.delete(directory.resolve("out/" + i + ".gz"));
      }
    }
  }

  private static int[] seeds() {
    int first = Integer.getInteger("first", 0);
    return IntStream.range(first, first + Integer.getInteger("runs", 2)).toArray();
  }

  /** An order that runs again prints again, so the other lines may differ. */
  private static String totalsOf(String output) {
    return output.lines().filter(line -> line.contains("Checksum")).findFirst().orElseThrow();
  }

  private String run(int seed, String... sample) throws Exception {
    Random random = new Random(new Random(seed).nextLong());
    int before = records.jobs().size();
    Shell.Started job =
        shell.start(
            Stream.concat(
                    Stream.of(seed % 2 == 0 ? "submit" : "sample", "--server", proxy.address()),
                    Stream.of(sample))
                .toArray(String[]::new));
    Shell.eventually(
        () -> records.jobs().size() > before && records.jobs().getLast().ordersMade() > 0);
    if (seed % 2 == 0) {
      assertThat(job.await().exitCode()).isZero();
    }
    // Every run has a kill, and then up to two faults of any kind.
    List<Fault> struck = new ArrayList<>();
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      Thread.sleep(random.nextInt(700));
      Fault fault = Fault.values()[random.nextInt(struck.isEmpty() ? 2 : Fault.values().length)];
      if (!records.jobs().getLast().state().hasEnded()) {
        strike(fault, random);
        struck.add(fault);
      }
    }
    Records.Job stored = records.jobs().getLast();
    Result result = seed % 2 == 0 ? shell.run("result", stored.id().toString()) : job.await();
    System.out.println("Run " + seed + " after " + struck + " exits with " + result.exitCode());
    assertThat(result.exitCode()).as("run %d: %s", seed, result.err()).isZero();
    return result.out();
  }

  private void strike(Fault fault, Random random) throws Exception {
    Process supervisor = clients.get(random.nextInt(clients.size())).process();
    Shell.eventually(
        () ->
            supervisor.children().findAny().isPresent()
                && records.clients().stream().filter(client -> client.slots() > 0).count()
                    == clients.size());
    ProcessHandle worker = supervisor.children().findAny().orElseThrow();
    int millis = 100 + random.nextInt(1500);
    switch (fault) {
      case KILL_CLIENT -> {
        worker.destroyForcibly();
        Shell.eventually(() -> !worker.isAlive());
      }
      case KILL_SERVER -> {
        server.process().destroyForcibly().waitFor();
        proxy.cut();
        startServer();
      }
      case STOP_CLIENT -> stop(worker, millis);
      case STOP_SERVER -> stop(server.process().toHandle(), millis);
      case CUT -> {
        proxy.cut();
        Thread.sleep(millis);
        proxy.forwardTo(Address.parse(shell.serverAddress()).port());
      }
    }
  }

  private static void stop(ProcessHandle process, int millis) throws Exception {
    Shell.signal("STOP", process);
    Thread.sleep(millis);
    Shell.signal("CONT", process);
  }

  private void startServer() throws Exception {
    server = shell.startServer("0");
    Address address = Address.parse(shell.serverAddress());
    records = Connection.open(address, ClusterKey.read(shell.home().resolve("behest.key")));
    proxy.forwardTo(address.port());
  }
}
