package dev.behest.admin.launch;

import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the user of a run informed: the progress line, and a word whenever no client can take an
 * order.
 */
record Progress(Server server, JobId job, Future<?> ended) implements Runnable {
  static final Duration PERIOD = Duration.ofMillis(500);

  @Override
  public void run() {
    Set<String> told = new HashSet<>();
    String last = null;
    try {
      while (!ended.isDone()) {
        // One that passes within a period, as while a client is replaced, is not worth a word.
        String obstacle = server.obstacle(job);
        if (obstacle != null && obstacle.equals(last) && told.add(obstacle)) {
          Terminal.note("Job " + job + " is waiting for " + obstacle + ".");
        }
        last = obstacle;
        if (Terminal.SHOWS_PROGRESS) {
          show(server.status(job));
        }
        LockSupport.parkNanos(PERIOD.toNanos());
      }
    } catch (RemoteException | RefusedException e) {
      // The run itself reports a lost server.
    }
  }

  private static void show(Records.@Nullable Status status) {
    // With no order under way the program may be talking to the user.
    if (status == null || status.job().ordersMade() == status.job().ordersRun()) {
      Terminal.eraseProgress();
    } else {
      Terminal.showProgress(Words.progress(status));
    }
  }
}
