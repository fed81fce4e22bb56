package dev.behest.admin.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.cluster.Result;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * The main job gives the reference answer while real processes are killed, stopped and cut off.
 * Even runs are submitted and odd ones attached. {@code scripts/chaos} does a hundred.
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

  private final List<Shell.Started> clients = new ArrayList<>();
  private ChaosProxy proxy;
  private Shell.Started server;
  private Server records;

  @Test
  void theAnswerIsTheReference() throws Exception {
    try (ChaosProxy forwarded = new ChaosProxy()) {
      proxy = forwarded;
      startServer();
      for (int i = 0; i < 2; i++) {
        clients.add(shell.start("client", "--server", proxy.address(), "--slots", "1"));
      }
      int first = Integer.getInteger("first", 0);
      for (int seed = first; seed < first + Integer.getInteger("runs", 2); seed++) {
        run(seed);
      }
    }
  }

  private void run(int seed) throws Exception {
    Random random = new Random(new Random(seed).nextLong());
    int before = records.jobs().size();
    Shell.Started job =
        shell.start(
            seed % 2 == 0 ? "submit" : "sample",
            "--server",
            proxy.address(),
            "features",
            "--columns",
            "" + COLUMNS,
            "--json");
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
    MainJobIT.assertReference(new Result(result.out(), "", 0), COLUMNS);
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
    signal("STOP", process);
    Thread.sleep(millis);
    signal("CONT", process);
  }

  private static void signal(String name, ProcessHandle process) throws Exception {
    assertThat(
            new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
                .start()
                .waitFor())
        .isZero();
  }

  private void startServer() throws Exception {
    server = shell.startServer("0");
    Address address = Address.parse(shell.serverAddress());
    records = Connection.open(address, ClusterKey.read(shell.home().resolve("behest.key")));
    proxy.forwardTo(address.port());
  }
}
