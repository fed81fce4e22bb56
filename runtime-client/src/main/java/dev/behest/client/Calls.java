package dev.behest.client;

import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.rmi.NoSuchObjectException;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/** Repeats a call to the server through a short break in the network. All are safe to repeat. */
final class Calls {
  interface Call<T> {
    T call() throws IOException;
  }

  interface Action {
    void run() throws IOException;
  }

  /** By then the server will have taken the client for lost. */
  private static final Duration PATIENCE = Duration.ofSeconds(20);

  private static final Duration PAUSE = Duration.ofMillis(200);

  private final AtomicBoolean open = new AtomicBoolean(true);

  boolean isOpen() {
    return open.get();
  }

  /** Returns whether this was the call that closed it. */
  boolean close() {
    return open.getAndSet(false);
  }

  void run(Action action) {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  <T> T call(Call<T> call) {
    // On a virtual thread, a set flag would close the socket.
    boolean interrupted = Thread.interrupted();
    long deadline = 0;
    try {
      while (true) {
        try {
          return call.call();
        } catch (NoSuchObjectException e) {
          throw new RefusedException.UnknownSession();
        } catch (RemoteException e) {
          interrupted |= Thread.interrupted();
          deadline = deadline == 0 ? System.nanoTime() + PATIENCE.toNanos() : deadline;
          if (!isOpen() || System.nanoTime() - deadline > 0) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw new RefusedException(
                "The server no longer answers (" + cause.getMessage() + ").");
          }
          LockSupport.parkNanos(PAUSE.toNanos());
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
