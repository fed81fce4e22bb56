package dev.behest.server;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.RefusedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** One session's traffic. It makes each batch count once, however often a call is repeated. */
public final class Mailbox {
  /** Short enough for the calls to serve as a heartbeat. */
  public static final long POLL_MILLIS = 2_000;

  private final Deque<Command> waiting = new ArrayDeque<>();
  private Batch<Command> lastSent = new Batch<>(0, List.of());
  private long lastReceived;
  private int overtakers;
  private boolean closed;

  /** Returns false if this batch of reports has come before. */
  synchronized boolean accept(long number) {
    boolean fresh = number > lastReceived;
    lastReceived = Math.max(number, lastReceived);
    if (overtakers > 0) {
      notifyAll();
    }
    return fresh;
  }

  /** Waits for the batches of reports before this one, which may be on another connection. */
  synchronized void awaitTurn(long number) throws InterruptedException {
    overtakers++;
    try {
      if (!await(() -> number <= lastReceived + 1 || closed)) {
        throw new RefusedException.Unreachable("An earlier batch has not arrived.");
      }
    } finally {
      overtakers--;
    }
  }

  synchronized void post(List<Command> commands) {
    waiting.addAll(commands);
    notifyAll();
  }

  synchronized Batch<Command> next(long received) throws InterruptedException {
    var _ = await(() -> hasAnswer(received));
    return nextNow(received);
  }

  private boolean await(BooleanSupplier done) throws InterruptedException {
    long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS);
    while (!done.getAsBoolean()) {
      long left = deadline - System.nanoTime();
      if (left <= 0) {
        return false;
      }
      TimeUnit.NANOSECONDS.timedWait(this, left);
    }
    return true;
  }

  /** Whether {@link #next} would return or throw without waiting. */
  public synchronized boolean hasAnswer(long received) {
    return received != lastSent.number() || !waiting.isEmpty() || closed;
  }

  /** The batch after {@code received}, or an empty one with that number if there is none yet. */
  public synchronized Batch<Command> nextNow(long received) {
    if (closed) {
      throw new RefusedException.UnknownSession();
    } else if (!hasAnswer(received)) {
      return new Batch<>(received, List.of());
    } else if (received == lastSent.number()) {
      List<Command> commands = new ArrayList<>();
      long bytes = 0;
      while (!waiting.isEmpty() && !Batch.isFull(commands.size(), bytes)) {
        commands.add(waiting.removeFirst());
        bytes += Batch.inlineBytes(commands.getLast());
      }
      lastSent = new Batch<>(received + 1, commands);
    }
    return lastSent;
  }

  synchronized boolean isUsed() {
    return lastReceived > 0 || lastSent.number() > 0;
  }

  synchronized void close() {
    closed = true;
    notifyAll();
  }
}
