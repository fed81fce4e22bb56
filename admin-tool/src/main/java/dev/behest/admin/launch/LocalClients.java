package dev.behest.admin.launch;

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
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;

/**
 * The client processes of {@code run --clients}. They serve that run's job alone, and end with it.
 */
final class LocalClients {
  private static final Duration POLL = Duration.ofMillis(20);

  private final JobId job;
  private final List<Supervisor> supervisors = new CopyOnWriteArrayList<>();
  private volatile boolean failed;

  LocalClients(JobId job) {
    this.job = job;
  }

  void start(RunOptions options, Address server, Path keyFile) throws IOException {
    for (int i = 0; i < options.clients(); i++) {
      WorkerOptions worker =
          ProcessOptions.worker(
              server, keyFile, options.slotsOfClient(i), job, options.machine.machine(List.of()));
      Supervisor supervisor = new Supervisor(worker, options.workerJvmOptions(), Terminal::note);
      supervisors.add(supervisor);
      Thread.ofPlatform().name("behest-supervisor").daemon().start(() -> supervise(supervisor));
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
  void awaitReady(Server server) {
    try {
      while (!supervisors.isEmpty() && countReady(server) < supervisors.size()) {
        if (failed) {
          throw new RefusedException("A local client could not start.");
        }
        LockSupport.parkNanos(POLL.toNanos());
      }
    } catch (RemoteException e) {
      throw new RefusedException("The server no longer answers: " + e.getMessage());
    }
  }

  private long countReady(Server server) throws RemoteException {
    return server.clients().stream()
        .filter(client -> job.equals(client.onlyJob()) && client.slots() > 0 && client.ready())
        .count();
  }

  void stop() {
    supervisors.stream().map(Supervisor::stop).toList().forEach(CompletableFuture::join);
  }
}
