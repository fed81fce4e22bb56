package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Ready orders, oldest first. Some may have been claimed since they were added.
 *
 * <p>Every order passes through its slot's queue twice, so this is most of what one costs. The lock
 * takes one atomic step where a monitor takes two, and it and the indices have a cache line to
 * themselves, since the collector lays the slots' queues side by side.
 */
final class OrderQueue {
  private static final int PADDING = 32;
  private static final int LOCK = PADDING;
  private static final int HEAD = PADDING + 1;
  private static final int TAIL = PADDING + 2;
  private static final int FIRST_SIZE = 1024;
  private static final int SPINS = 100;

  private final AtomicIntegerArray state = new AtomicIntegerArray(2 * PADDING);

  /** The orders are from the head to before the tail. */
  private @Nullable LocalOrder[] orders = new LocalOrder[FIRST_SIZE];

  OrderQueue() {
    state.set(HEAD, PADDING);
    state.set(TAIL, PADDING);
  }

  void add(LocalOrder order) {
    lock();
    try {
      if (tail() == orders.length) {
        sweep();
      }
      orders[tail()] = order;
      state.setPlain(TAIL, tail() + 1);
    } finally {
      unlock();
    }
  }

  /** Drops claimed orders from the new end, where a waiter that ran one in place has left it. */
  void dropClaimed() {
    lock();
    while (tail() > head() && at(tail() - 1).isClaimed()) {
      removeNewest();
    }
    unlock();
  }

  @Nullable LocalOrder claimNewest() {
    return claim(true);
  }

  @Nullable LocalOrder claimOldest() {
    return claim(false);
  }

  /** At least the number of unclaimed orders, and zero if there are none. */
  int size() {
    lock();
    while (tail() > head() && at(head()).isClaimed()) {
      removeOldest();
    }
    int size = tail() - head();
    unlock();
    return size;
  }

  /** Returns up to {@code limit} unclaimed orders, and leaves them in the queue. */
  List<LocalOrder> oldest(int limit, Predicate<LocalOrder> wanted) {
    List<LocalOrder> found = new ArrayList<>();
    lock();
    try {
      for (int i = head(); i < tail() && found.size() < limit; i++) {
        if (!at(i).isClaimed() && wanted.test(at(i))) {
          found.add(at(i));
        }
      }
      return found;
    } finally {
      unlock();
    }
  }

  private @Nullable LocalOrder claim(boolean newest) {
    lock();
    LocalOrder order = null;
    while (order == null && tail() > head()) {
      LocalOrder next = newest ? removeNewest() : removeOldest();
      order = next.claim() ? next : null;
    }
    unlock();
    return order;
  }

  /** Moves the unclaimed orders to the front of an array with as much room again. */
  private void sweep() {
    int unclaimed = 0;
    for (int i = head(); i < tail(); i++) {
      unclaimed += at(i).isClaimed() ? 0 : 1;
    }
    @Nullable LocalOrder[] kept = new LocalOrder[FIRST_SIZE + 2 * unclaimed];
    int end = PADDING;
    for (int i = head(); i < tail(); i++) {
      if (!at(i).isClaimed()) {
        kept[end++] = at(i);
      }
    }
    orders = kept;
    state.setPlain(HEAD, PADDING);
    state.setPlain(TAIL, end);
  }

  private LocalOrder removeNewest() {
    state.setPlain(TAIL, tail() - 1);
    return take(tail());
  }

  private LocalOrder removeOldest() {
    state.setPlain(HEAD, head() + 1);
    return take(head() - 1);
  }

  private LocalOrder take(int index) {
    LocalOrder order = at(index);
    orders[index] = null;
    return order;
  }

  private LocalOrder at(int index) {
    return requireNonNull(orders[index]);
  }

  private int head() {
    return state.getPlain(HEAD);
  }

  private int tail() {
    return state.getPlain(TAIL);
  }

  private void lock() {
    for (int tries = 0; !state.compareAndSet(LOCK, 0, 1); tries++) {
      if (tries < SPINS) {
        Thread.onSpinWait();
      } else {
        LockSupport.parkNanos(1_000);
      }
    }
  }

  private void unlock() {
    state.setRelease(LOCK, 0);
  }
}
