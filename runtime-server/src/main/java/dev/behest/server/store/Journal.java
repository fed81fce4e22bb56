package dev.behest.server.store;

import dev.behest.protocol.RefusedException;
import dev.behest.server.book.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Commits rows in groups, on a thread of its own, so that results flow on while they are written.
 * If a write fails, every later call says so: nothing is promised that is not on disk.
 */
public final class Journal {
  /** A group that nobody waits for stays open this long, since a commit takes a millisecond. */
  private static final long GROUP_MILLIS = 500;

  private static final int GROUP_ROWS = 15_000;

  /** Senders are held back while this many rows are unwritten. */
  private static final int MAX_UNWRITTEN = 30_000;

  private static final int GROUPS_A_COMPACTION = 100;

  private record Group(List<Row> rows, boolean everything) {}

  private final Database database;
  private final StoreDirectory directory;
  private final RowWriter writer;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition wanted = lock.newCondition();
  private final Condition progressed = lock.newCondition();
  private final CompletableFuture<String> failure = new CompletableFuture<>();
  private long groupsWritten;

  // All guarded by the lock.
  private List<Row> group = new ArrayList<>();
  private long added;
  private long written;

  /** As {@code written} was when the writer last held nothing back. */
  private long complete;

  private boolean urgent;
  private boolean wantsEverything;
  private boolean closing;

  Journal(Database database, StoreDirectory directory) throws SQLException {
    this.directory = directory;
    this.database = database;
    this.writer = new RowWriter(database);
    Thread.ofPlatform().name("behest-journal").daemon().start(this::writeGroups);
  }

  public void add(List<Row> rows) {
    lock.lock();
    try {
      boolean wasEmpty = group.isEmpty();
      group.addAll(rows);
      added += rows.size();
      for (Row row : rows) {
        urgent |= row instanceof Row.JobEnded;
      }
      if (urgent || group.size() >= GROUP_ROWS || (wasEmpty && !rows.isEmpty())) {
        wanted.signal();
      }
    } finally {
      lock.unlock();
    }
  }

  /**
   * Waits until the rows added so far are committed, and those that a user is told are on disk. It
   * may leave out orders that have not ended.
   */
  public void flush() {
    flush(false);
  }

  public void flushWithAllOrders() {
    flush(true);
  }

  private void flush(boolean everything) {
    lock.lock();
    try {
      long goal = added;
      while (!failure.isDone() && (everything ? complete : written) < goal) {
        urgent = true;
        wantsEverything |= everything;
        wanted.signal();
        progressed.awaitUninterruptibly();
      }
      requireWritable();
    } finally {
      lock.unlock();
    }
  }

  /** Returns false if there is still none after a second. */
  public boolean awaitRoom() throws InterruptedException {
    lock.lock();
    try {
      long left = TimeUnit.SECONDS.toNanos(1);
      while (!failure.isDone() && added - written >= MAX_UNWRITTEN && left > 0) {
        left = progressed.awaitNanos(left);
      }
      requireWritable();
      return added - written < MAX_UNWRITTEN;
    } finally {
      lock.unlock();
    }
  }

  public String awaitFailure() {
    return failure.join();
  }

  public void requireWritable() {
    if (failure.isDone()) {
      throw new RefusedException(failure.join());
    }
  }

  void close() {
    lock.lock();
    try {
      closing = true;
      wanted.signal();
      flush(true);
    } finally {
      lock.unlock();
    }
  }

  private void writeGroups() {
    try {
      for (Group next = nextGroup(); next != null; next = nextGroup()) {
        write(next);
        advance(next.rows().size());
      }
    } catch (SQLException | InterruptedException | RuntimeException | OutOfMemoryError e) {
      failure.complete(
          "Cannot write the store in %s: %s. It still has every job that was accepted."
              .formatted(directory.path(), Database.reasonOf(e)));
      advance(0);
    }
  }

  private void write(Group next) throws SQLException {
    database.changing().lock();
    try {
      if (writer.write(next.rows(), next.everything())) {
        // A commit reaches the file, but not yet the disk.
        database.update("CHECKPOINT SYNC");
      }
      if (++groupsWritten % GROUPS_A_COMPACTION == 0) {
        database.compact();
      }
    } finally {
      database.changing().unlock();
    }
  }

  /** Returns null once the journal is closed and all is written. */
  private @Nullable Group nextGroup() throws InterruptedException {
    lock.lock();
    try {
      while (complete == added) {
        if (closing) {
          return null;
        }
        wanted.await();
      }
      long left = TimeUnit.MILLISECONDS.toNanos(GROUP_MILLIS);
      while (!urgent && group.size() < GROUP_ROWS && left > 0) {
        left = wanted.awaitNanos(left);
      }
      Group next = new Group(group, wantsEverything);
      urgent = false;
      wantsEverything = false;
      group = new ArrayList<>();
      return next;
    } finally {
      lock.unlock();
    }
  }

  private void advance(int rows) {
    lock.lock();
    try {
      written += rows;
      complete = writer.hasHeldBack() ? complete : written;
      progressed.signalAll();
    } finally {
      lock.unlock();
    }
  }
}
