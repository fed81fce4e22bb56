package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.Installation;
import dev.behest.admin.home.Tool;
import dev.behest.admin.view.Terminal;
import dev.behest.client.process.Supervisor;
import dev.behest.client.process.WorkerOptions;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The clients of {@code run --clients} or {@code --allocation}. They serve that run's job alone,
 * and end with it.
 */
final class RunClients {
  private static final Duration POLL = Duration.ofMillis(20);
  private static final Duration STEP_EXIT_TIME = Duration.ofSeconds(10);

  /** A node that takes longer than this after the first may never come. */
  private static final Duration STRAGGLING = Duration.ofSeconds(20);

  private final JobId job;
  private final List<Supervisor> supervisors = new CopyOnWriteArrayList<>();
  private volatile @Nullable Process step;
  private volatile int expected;
  private volatile boolean failed;

  RunClients(JobId job) {
    this.job = job;
  }

  void start(RunOptions options, Address server, Path keyFile) throws IOException {
    expected = options.clients();
    if (options.allocation) {
      startOnEveryNode(options, server, keyFile);
      return;
    }
    for (int i = 0; i < options.clients(); i++) {
      WorkerOptions worker =
          ProcessOptions.worker(
              "client",
              Home.current(),
              server,
              keyFile,
              options.slotsOfClient(i),
              job,
              options.machine.machine(List.of()));
      Supervisor supervisor = new Supervisor(worker, options.workerJvmOptions(), Terminal::note);
      supervisors.add(supervisor);
      Thread.ofPlatform().name("behest-supervisor").daemon().start(() -> supervise(supervisor));
    }
  }

  private void startOnEveryNode(RunOptions options, Address server, Path keyFile) {
    List<String> client =
        new ArrayList<>(List.of("sh", Installation.launcher().toString(), "client"));
    client.addAll(
        List.of("--server=" + server, "--key=" + keyFile.toAbsolutePath(), "--job=" + job));
    client.addAll(List.of("--name=node", "--temporary", "--until-input-ends"));
    client.addAll(options.clientArguments());
    try {
      Process started =
          Allocation.CURRENT
              .onEveryNode(client)
              .redirectOutput(ProcessBuilder.Redirect.INHERIT)
              .redirectError(ProcessBuilder.Redirect.INHERIT)
              .start();
      step = started;
      var _ = started.onExit().thenRun(() -> failed = true);
    } catch (IOException e) {
      throw new RefusedException("Cannot run srun: " + e.getMessage());
    }
  }

  private void supervise(Supervisor supervisor) {
    try {
      if (!supervisor.run()) {
        failed = true;
      }
    } catch (IOException e) {
      Terminal.note("Cannot start a client: " + e.getMessage());
      failed = true;
    }
  }

  /** Waits until each has loaded the job, so that the first orders spread over them all. */
  void awaitReady(Server server) throws RemoteException {
    long noneReadyAt = System.nanoTime();
    for (long ready = countReady(server); ready < expected; ready = countReady(server)) {
      if (failed) {
        throw new RefusedException(
            step == null ? "A local client could not start." : "No node's client could start.");
      } else if (ready == 0) {
        noneReadyAt = System.nanoTime();
      } else if (step != null && System.nanoTime() - noneReadyAt > STRAGGLING.toNanos()) {
        Terminal.note(
            "Only %d of %d nodes have joined. Going on with those.".formatted(ready, expected));
        return;
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }

  private long countReady(Server server) throws RemoteException {
    return expected == 0
        ? 0
        : server.clients().stream()
            .filter(client -> job.equals(client.onlyJob()) && client.slots() > 0 && client.ready())
            .count();
  }

  void stop() {
    supervisors.stream().map(Supervisor::stop).toList().forEach(CompletableFuture::join);
    Process srun = step;
    if (srun != null) {
      Tool.dismiss(srun, STEP_EXIT_TIME);
    }
  }
}
