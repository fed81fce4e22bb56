package dev.behest.admin.launch;

import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Keeps the user of a run informed: the progress line, and a word if no client is there. */
record Progress(Server server, JobId job, Future<?> ended) implements Runnable {
  static final Duration PERIOD = Duration.ofMillis(500);

  @Override
  public void run() {
    boolean checkedClients = false;
    try {
      while (!ended.isDone() && (Terminal.SHOWS_PROGRESS || !checkedClients)) {
        Records.Status status = server.status(job);
        // With no order under way the program may be talking to the user.
        if (status == null || status.job().ordersMade() == status.job().ordersRun()) {
          Terminal.eraseProgress();
        } else {
          String obstacle = checkedClients ? null : server.obstacle(job);
          if (obstacle != null) {
            Terminal.note("Job " + job + " is waiting for " + obstacle + ".");
          }
          checkedClients = true;
          Terminal.showProgress(Words.progress(status));
        }
        LockSupport.parkNanos(PERIOD.toNanos());
      }
    } catch (RemoteException | RefusedException e) {
      // The run itself reports a lost server.
    }
  }
}
