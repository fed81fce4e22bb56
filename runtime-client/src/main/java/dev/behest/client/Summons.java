package dev.behest.client;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Wakes whichever thread is to send the next batch: the receiving thread while it is gathering
 * reports, and otherwise the sending thread.
 *
 * <p>No call is lost. A caller sets its flag and then looks for a gatherer, and a gatherer steps
 * down and then looks at the flags, so one of the two wakes the sender.
 */
final class Summons {
  /** How long a report that nobody awaits may be held, for others to join it. */
  static final long GATHER_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

  private volatile @Nullable Thread sender;
  private volatile @Nullable Thread gatherer;

  /** Whether the sender should look now, or within a moment. */
  private volatile boolean nudged;

  private volatile boolean due;

  /** Whether a report is queued that a gatherer should not hold back. */
  private volatile boolean urgent;

  private volatile boolean closed;

  void soon() {
    if (!due) {
      due = true;
      if (gatherer == null) {
        LockSupport.unpark(sender);
      }
    }
  }

  /** The client's state may have changed. A gatherer sees for itself whether that can wait. */
  void nudge() {
    if (!nudged) {
      nudged = true;
      if (gatherer == null) {
        LockSupport.unpark(sender);
      }
    }
    LockSupport.unpark(gatherer);
  }

  void now() {
    urgent = true;
    nudge();
  }

  /** To be called before a batch is taken. */
  void clear() {
    nudged = false;
    due = false;
    urgent = false;
  }

  boolean hasReports() {
    return urgent || due;
  }

  void beginGathering() {
    gatherer = Thread.currentThread();
  }

  /** Has the gatherer wait a moment, or until a batch should go. */
  void gather(BooleanSupplier isEnough) {
    long deadline = System.nanoTime() + GATHER_NANOS;
    for (long left = GATHER_NANOS;
        left > 0 && !urgent && !isEnough.getAsBoolean();
        left = deadline - System.nanoTime()) {
      LockSupport.parkNanos(left);
    }
    // The appetite may have changed, if nothing else has.
    nudged = true;
  }

  void endGathering() {
    gatherer = null;
    if (nudged || due) {
      LockSupport.unpark(sender);
    }
  }

  /** Has the sender wait until a batch should go that no gatherer will take. */
  void await() {
    sender = Thread.currentThread();
    while (!closed && (gatherer != null || !nudged)) {
      if (!due || gatherer != null) {
        LockSupport.park();
      } else {
        LockSupport.parkNanos(GATHER_NANOS);
        if (due && gatherer == null) {
          return;
        }
      }
    }
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
    LockSupport.unpark(sender);
  }
}
