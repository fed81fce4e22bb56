package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Terminal;
import dev.behest.client.process.JvmSettings;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.rmi.RemoteException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Takes up the job of a {@code run} that was stopped. */
final class Resuming {
  private static final int TRIES = 14;

  private Resuming() {}

  static JobId find(String prefix, ServerOptions server) throws IOException {
    return new Stores(server)
        .askAbout(
            prefix,
            (store, job) -> {
              if (server.address() == null && !Home.current().newRunStore(job).hasDatabase()) {
                throw new RefusedException(
                    "Job " + job + " is a server's. Name that with --server.");
              } else if (server.address() == null && store instanceof Server) {
                throw new RefusedException("Job " + job + " is still running.");
              }
              return job;
            });
  }

  /** Also gives this JVM the job's settings. */
  static JobSpec asItWas(JobId id, Server to) throws IOException {
    JobSpec job = to.specOfRun(id);
    if (job == null) {
      throw new RefusedException(
          "Job " + id + " was submitted, so its server sees it through by itself.");
    } else if (job.entry().className().equals(AttachedRun.LIBRARY)) {
      throw new RefusedException("Job " + id + " was an application's, and cannot be resumed.");
    } else if (job.entry().className().equals(AttachedRun.SWEEP)) {
      throw new RefusedException(
          "Job " + id + " is a sweep. Give its command again, with --resume " + id + ".");
    }
    new JvmSettings().adopt(job.id(), job.settings(), true);
    return job;
  }

  /** A server takes a few seconds to be sure that the job's last process has gone. */
  static void resume(JobSpec job, long session, Server to) throws RemoteException {
    for (int tries = 1; ; tries++) {
      try {
        to.resume(job, session);
        return;
      } catch (RefusedException.Unreachable stillRunning) {
        if (tries == TRIES) {
          throw new RefusedException(String.valueOf(stillRunning.getMessage()));
        }
        LockSupport.parkNanos(Progress.PERIOD.toNanos());
      }
    }
  }

  /** Tells the user of a job that has been stopped how to go on, if they can. */
  static void advise(JobId id, @Nullable String script, RunOptions options) {
    Address address = options.job.server.address();
    if (address == null && options.store != StoreKind.H2) {
      return;
    }
    if (script == null) {
      Terminal.note(
          "To take job %s up again: behest run%s --resume %s"
              .formatted(
                  id,
                  address != null
                      ? " --server " + address
                      : options.allocation ? " --allocation" : "",
                  id));
    } else if (script.equals(AttachedRun.SWEEP)) {
      Terminal.note("To take the sweep up again, add --resume " + id + " to its command.");
    }
  }
}
