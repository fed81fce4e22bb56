package dev.behest.client;

import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Repeats a call to the server until it answers, or the client leaves. All are safe to repeat. */
public final class Calls {
  /** A call with a result. */
  public interface Call<T> {
    T call() throws IOException;
  }

  /** A call without one. */
  public interface Action {
    void run() throws IOException;
  }

  /** A shorter break is not worth a word. */
  private static final Duration QUIET = Duration.ofSeconds(5);

  private static final Duration LONG_PAUSE = Duration.ofSeconds(1);

  private static final Duration PAUSE = Duration.ofMillis(200);

  private final AtomicBoolean open = new AtomicBoolean(true);
  private final AtomicBoolean isCutOff = new AtomicBoolean();
  private final Consumer<String> notes;

  Calls(Consumer<String> notes) {
    this.notes = notes;
  }

  /** For a command, whose user would rather hear that the server has gone. */
  public static Calls withoutRepeats() {
    Calls calls = new Calls(_ -> {});
    calls.close();
    return calls;
  }

  boolean isOpen() {
    return open.get();
  }

  /** Returns whether this was the call that closed it. */
  boolean close() {
    return open.getAndSet(false);
  }

  public void run(Action action) {
    call(
        () -> {
          action.run();
          return true;
        });
  }

  public <T> T call(Call<T> call) {
    // On a virtual thread, a set flag would close the socket.
    boolean interrupted = Thread.interrupted();
    long start = System.nanoTime();
    try {
      while (true) {
        try {
          T result = call.call();
          if (isCutOff.get() && isCutOff.getAndSet(false)) {
            notes.accept("The server answers again.");
          }
          return result;
        } catch (RemoteException | RefusedException.Unreachable e) {
          interrupted |= Thread.interrupted();
          String cause = (e.getCause() == null ? e : e.getCause()).getMessage();
          if (!isOpen()) {
            throw new RefusedException("The server no longer answers (" + cause + ").");
          } else if (System.nanoTime() - start > QUIET.toNanos() && !isCutOff.getAndSet(true)) {
            notes.accept("Waiting for the server, which does not answer: " + cause);
          }
          LockSupport.parkNanos((isCutOff.get() ? LONG_PAUSE : PAUSE).toNanos());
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
