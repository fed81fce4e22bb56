package dev.behest.client.transfer;

import java.util.PriorityQueue;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Caps a client's downloads. Those of earlier orders go first, and prefetching goes last. */
public final class Gate {
  private static final int MOST = 4;

  private record Purpose(long epoch, Runnable check) {}

  /** Code that is waiting for a result is as early as any order. */
  private static final ThreadLocal<Purpose> PURPOSE =
      ThreadLocal.withInitial(() -> new Purpose(0, () -> {}));

  private final PriorityQueue<Long> waiting = new PriorityQueue<>();
  private int passing;

  /**
   * What {@code work} downloads is for the order with that epoch. {@code check} throws once that
   * has been abandoned.
   */
  public static <T extends @Nullable Object> T asOrder(
      long epoch, Runnable check, Supplier<T> work) {
    PURPOSE.set(new Purpose(epoch, check));
    try {
      return work.get();
    } finally {
      PURPOSE.remove();
    }
  }

  static void throwIfUnwanted() {
    PURPOSE.get().check.run();
  }

  <T extends @Nullable Object> T pass(Supplier<T> download) {
    enter(PURPOSE.get().epoch);
    try {
      return download.get();
    } finally {
      leave();
    }
  }

  /** A prefetch that shared the link would only delay what is needed first. */
  synchronized void awaitQuiet() {
    await(() -> passing == 0 && waiting.isEmpty());
  }

  private synchronized void enter(long rank) {
    waiting.add(rank);
    await(() -> passing < MOST && waiting.element() == rank);
    waiting.remove();
    passing++;
    notifyAll();
  }

  private synchronized void leave() {
    passing--;
    notifyAll();
  }

  private synchronized void await(BooleanSupplier done) {
    boolean interrupted = false;
    while (!done.getAsBoolean()) {
      try {
        wait();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
