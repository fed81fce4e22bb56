package dev.behest.server;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.server.book.Event;
import dev.behest.server.book.OrderBook;
import dev.behest.server.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the server does unasked: it ticks, and frees what nothing can need any more. */
final class Chores {
  private static final int SWEEP_SECONDS = 5;

  private interface Chore {
    void run() throws IOException, SQLException;
  }

  private final Switchboard board;
  private final Store store;
  private final JobValues values;
  private final Shelf shelf;

  /** A store in memory may be in a directory whose other spaces belong to the one on disk. */
  private final boolean knowsAll;

  private final ScheduledExecutorService ticks = executor("behest-ticks");
  private final ScheduledExecutorService chores = executor("behest-chores");

  Chores(Switchboard board, Store store, JobValues values, Shelf shelf, boolean knowsAll) {
    this.shelf = shelf;
    this.knowsAll = knowsAll;
    this.board = board;
    this.store = store;
    this.values = values;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // They end only with their executors.
  void start() {
    ticks.scheduleWithFixedDelay(() -> board.step(new Event.Tick()), 1, 1, TimeUnit.SECONDS);
    chores.scheduleWithFixedDelay(
        () -> chore(this::sweepValues), SWEEP_SECONDS, SWEEP_SECONDS, TimeUnit.SECONDS);
    if (store.lastJobNumber() > 0) {
      cleanUpSoon();
    }
  }

  void cleanUpSoon() {
    chores.execute(() -> chore(this::cleanUp));
  }

  /** Waits for what has been asked for so far. */
  void await() {
    CompletableFuture.runAsync(() -> {}, chores).join();
  }

  void close() {
    ticks.close();
    chores.close();
  }

  /** Deletes what the jobs that cannot run again have left. */
  private void cleanUp() throws IOException, SQLException {
    List<JobId> own = values.ownSpaces();
    Set<JobId> withValues = new HashSet<>(own);
    withValues.addAll(values.spaces());
    store.journal().flush();
    for (JobId job : withValues) {
      boolean isOurs = (knowsAll && own.contains(job)) || store.records().status(job) != null;
      if (isOurs && !shelf.has(job) && !store.mayRunAgain(job)) {
        values.drop(job);
      }
    }
    store.purger().purge(board::isClosed);
  }

  void sweepValues() throws IOException {
    for (JobId job : board.ask(OrderBook::isEmpty) ? List.<JobId>of() : values.spaces()) {
      Set<DataId> inUse = board.<@Nullable Set<DataId>>ask(book -> book.valuesInUse(job));
      if (inUse != null) {
        // A kept result only saves time, as its order can be run again.
        if (!values.isShortOfSpace()) {
          inUse.addAll(store.keptValues(job));
        }
        values.sweep(job, inUse);
        board.step(new Event.Swept(job));
      }
    }
  }

  private static void chore(Chore chore) {
    try {
      chore.run();
    } catch (IOException | UncheckedIOException | SQLException | RefusedException e) {
      // An upload was under way, or the server is stopping. What is left goes the next time.
    }
  }

  private static ScheduledExecutorService executor(String name) {
    return Executors.newSingleThreadScheduledExecutor(
        Thread.ofPlatform().name(name).daemon().factory());
  }
}
