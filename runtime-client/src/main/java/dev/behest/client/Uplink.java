package dev.behest.client;

import dev.behest.client.orders.Outside.Outgoing;
import dev.behest.protocol.Batch;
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
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Sends reports in order. A batch is whatever gathered while the last was on its way, so an idle
 * link adds no delay and a busy one makes few calls.
 *
 * <p>The receiving thread sends too. After commands that leave the client with enough to do, it
 * waits a moment for the reports that they lead to, and takes those along on its next call. An
 * order and its result then cost one call, and the sending thread is never woken. It takes only
 * brief reports, since it must not be held up, and cannot tell whether a call that fails has
 * arrived.
 */
final class Uplink {
  /** A program that prints faster than the server can listen is held back at this many bytes. */
  private static final int CONSOLE_BYTES = 4 << 20;

  private static final int DRAIN_SECONDS = 3;

  private final BiConsumer<Session, Batch<Report>> server;
  private final boolean isAttached;
  private final Queue<Outgoing> queue = new ConcurrentLinkedQueue<>();
  private final Semaphore consoleRoom = new Semaphore(CONSOLE_BYTES);
  private final Summons summons = new Summons();
  private final Lock lock = new ReentrantLock();

  // These are guarded by the lock.
  private final Bulletin bulletin;
  private final List<CompletableFuture<Boolean>> draining = new ArrayList<>();
  private final List<Report> unsent = new ArrayList<>();
  private Session session;
  private long number;
  private boolean isRefused;

  Uplink(
      BiConsumer<Session, Batch<Report>> server,
      Session first,
      Bulletin bulletin,
      boolean isAttached) {
    this.session = first;
    this.bulletin = bulletin;
    this.isAttached = isAttached;
    this.server = server;
  }

  void postSoon(Outgoing report) {
    queue.add(report);
    summons.soon();
  }

  void post(Outgoing report) {
    queue.add(report);
    summons.now();
  }

  /** Output that has been shown already is not awaited, and goes with the next batch. */
  void print(Report printed, boolean isAwaited) {
    int cost = (int) Math.min(CONSOLE_BYTES, 64 + Batch.inlineBytes(printed));
    if (summons.isClosed()) {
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
    if (isAwaited) {
      nudge();
    }
  }

  void nudge() {
    summons.nudge();
  }

  /** Waits a short while for all that has been posted to reach the server. */
  void drain() {
    CompletableFuture<Boolean> sent = new CompletableFuture<>();
    post(
        () -> {
          draining.add(sent);
          return null;
        });
    sent.completeOnTimeout(false, summons.isClosed() ? 0 : DRAIN_SECONDS, TimeUnit.SECONDS).join();
  }

  void close() {
    summons.close();
    consoleRoom.release(Integer.MAX_VALUE / 2 - consoleRoom.availablePermits());
  }

  /** Has the receiving thread obey commands, and returns what it is to send with its next call. */
  @Nullable Batch<Report> gather(Session current, Runnable obey) {
    summons.beginGathering();
    try {
      obey.run();
      summons.gather(bulletin::awaitsCommands);
      // Unless this waits for a call that is nearly over, the sender would go on making them all.
      boolean isFree =
          lock.tryLock(summons.hasReports() ? Summons.GATHER_NANOS : 0, TimeUnit.NANOSECONDS);
      return isFree ? takeBrief(current) : null;
    } catch (InterruptedException e) {
      return null;
    } finally {
      summons.endGathering();
    }
  }

  private @Nullable Batch<Report> takeBrief(Session current) {
    try {
      if (isRefused || !session.equals(current)) {
        return null;
      }
      summons.clear();
      List<Report> reports = bulletin.around(takeBatch(Outgoing::isBrief));
      if (!queue.isEmpty()) {
        summons.nudge();
      }
      return reports.isEmpty() ? null : new Batch<>(++number, reports);
    } finally {
      lock.unlock();
    }
  }

  /** Sends until closed. After an error it may be called again, by the same thread. */
  void run() {
    while (!summons.isClosed()) {
      boolean mayHaveMore;
      lock.lock();
      try {
        summons.clear();
        mayHaveMore = sendBatch();
      } finally {
        lock.unlock();
      }
      if (!mayHaveMore) {
        summons.await();
      }
    }
  }

  private boolean sendBatch() {
    List<Report> reports = new ArrayList<>();
    if (isRefused || session.isOver()) {
      session = session.awaitSuccessor();
      number = 0;
      unsent.stream().filter(Uplink::outlivesSession).forEach(reports::add);
      unsent.clear();
      reports.addAll(bulletin.startOver());
    }
    List<Report> posted = takeBatch(_ -> true);
    boolean isFull = !queue.isEmpty();
    reports.addAll(bulletin.around(posted));
    // An empty batch still shows that those before it have arrived.
    isRefused = !(reports.isEmpty() && draining.isEmpty()) && !send(new Batch<>(++number, reports));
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
    return isFull;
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
        || report instanceof Report.Traced
        || report instanceof Report.Ended
        || report instanceof Printed;
  }

  private List<Report> takeBatch(Predicate<Outgoing> wanted) {
    List<Report> reports = new ArrayList<>();
    long bytes = 0;
    while (!Batch.isFull(reports.size(), bytes)
        && !queue.isEmpty()
        && wanted.test(queue.element())) {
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
