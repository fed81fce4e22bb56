package dev.behest.client;

import dev.behest.client.orders.Assignments;
import dev.behest.client.orders.Outside.Outgoing;
import dev.behest.protocol.Batch;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Printed;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Sends reports in order. No timer holds one back: a batch is whatever gathered while the last was
 * on its way, so an idle link adds no delay and a busy one makes few calls.
 */
final class Uplink {
  /** A program that prints faster than the server can listen is held back at this many bytes. */
  private static final int CONSOLE_BYTES = 4 << 20;

  private static final int DRAIN_SECONDS = 3;

  private final BiConsumer<Session, Batch<Report>> server;
  private final boolean isAttached;
  private final Queue<Outgoing> queue = new ConcurrentLinkedQueue<>();
  private final Semaphore consoleRoom = new Semaphore(CONSOLE_BYTES);
  private volatile @Nullable Thread sender;
  private volatile boolean nudged;
  private volatile boolean closed;

  // These belong to the sending thread.
  private final List<CompletableFuture<Boolean>> draining = new ArrayList<>();
  private final List<Report> unsent = new ArrayList<>();
  private Session session;
  private Report.@Nullable Appetite told;
  private List<DeviceInfo> devicesTold = List.of();
  private long number;
  private boolean isRefused;

  Uplink(BiConsumer<Session, Batch<Report>> server, Session first, boolean isAttached) {
    this.session = first;
    this.isAttached = isAttached;
    this.server = server;
  }

  void post(Outgoing report) {
    queue.add(report);
    nudge();
  }

  /** Output that has been shown already is not {@code urgent}, and goes with the next batch. */
  void print(Report printed, boolean urgent) {
    int cost = (int) Math.min(CONSOLE_BYTES, 64 + Batch.inlineBytes(printed));
    if (closed) {
      return;
    }
    if (!consoleRoom.tryAcquire(cost)) {
      nudge();
      consoleRoom.acquireUninterruptibly(cost);
    }
    queue.add(
        () -> {
          consoleRoom.release(cost);
          return printed;
        });
    if (urgent) {
      nudge();
    }
  }

  void nudge() {
    if (!nudged) {
      nudged = true;
      LockSupport.unpark(sender);
    }
  }

  /** Waits a short while for all that has been posted to reach the server. */
  void drain() {
    CompletableFuture<Boolean> sent = new CompletableFuture<>();
    post(
        () -> {
          draining.add(sent);
          return null;
        });
    sent.completeOnTimeout(false, closed ? 0 : DRAIN_SECONDS, TimeUnit.SECONDS).join();
  }

  void close() {
    closed = true;
    consoleRoom.release(Integer.MAX_VALUE / 2 - consoleRoom.availablePermits());
    LockSupport.unpark(sender);
  }

  /** Sends until closed. After an error it may be called again, by the same thread. */
  void run(Assignments assignments, Supplier<Report.@Nullable Appetite> appetite) {
    sender = Thread.currentThread();
    while (!closed) {
      nudged = false;
      boolean mayHaveMore = sendBatch(assignments, appetite);
      while (!nudged && !closed && !mayHaveMore) {
        LockSupport.park();
      }
    }
  }

  /** Counts go ahead of the reports that they include, and appetite last. */
  private boolean sendBatch(Assignments assignments, Supplier<Report.@Nullable Appetite> appetite) {
    List<Report> reports = new ArrayList<>();
    if (isRefused || session.isOver()) {
      session = session.awaitSuccessor();
      told = null;
      devicesTold = List.of();
      number = 0;
      unsent.stream().filter(Uplink::outlivesSession).forEach(reports::add);
      unsent.clear();
      reports.addAll(assignments.publishAgain());
    }
    List<Report> posted = takeBatch();
    reports.addAll(assignments.counts());
    reports.addAll(posted);
    List<DeviceInfo> devices = assignments.devices();
    if (!devices.equals(devicesTold)) {
      devicesTold = devices;
      reports.add(new Report.Equipped(devices));
    }
    Report.Appetite now = appetite.get();
    if (now != null && !now.equals(told)) {
      told = now;
      reports.add(now);
    }
    isRefused = !reports.isEmpty() && !send(new Batch<>(++number, reports));
    if (isRefused) {
      unsent.addAll(reports);
      return true;
    }
    // The server may die before a run's end is on its disk, and the run cannot end again.
    reports.stream()
        .filter(report -> report instanceof Report.Ended && isAttached)
        .forEach(unsent::add);
    draining.forEach(sent -> sent.complete(true));
    draining.clear();
    return !posted.isEmpty() && !queue.isEmpty();
  }

  private boolean send(Batch<Report> batch) {
    try {
      server.accept(session, batch);
      return true;
    } catch (RefusedException.UnknownSession e) {
      return false;
    }
  }

  private static boolean outlivesSession(Report report) {
    return report instanceof Report.Keep
        || report instanceof Report.Counted
        || report instanceof Report.Ended
        || report instanceof Printed;
  }

  private List<Report> takeBatch() {
    List<Report> reports = new ArrayList<>();
    long bytes = 0;
    while (!Batch.isFull(reports.size(), bytes) && !queue.isEmpty()) {
      Report report = queue.remove().build();
      if (report != null) {
        reports.add(report);
        bytes += Batch.inlineBytes(report);
      }
    }
    return joinPrinted(reports);
  }

  /** Makes one report of each run of writes to the same stream. */
  private static List<Report> joinPrinted(List<Report> reports) {
    List<Report> joined = new ArrayList<>(reports.size());
    int next = 0;
    while (next < reports.size()) {
      if (reports.get(next) instanceof Printed first) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        while (next < reports.size()
            && reports.get(next) instanceof Printed more
            && more.job().equals(first.job())
            && more.error() == first.error()) {
          text.writeBytes(more.bytes());
          next++;
        }
        joined.add(new Printed(first.job(), first.error(), text.toByteArray()));
      } else {
        joined.add(reports.get(next++));
      }
    }
    return joined;
  }
}
