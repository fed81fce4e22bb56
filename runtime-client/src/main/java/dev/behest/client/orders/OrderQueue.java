package dev.behest.client.orders;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Ready orders, oldest first. Some may have been claimed since they were added. */
final class OrderQueue {
  private static final int MIN_SWEEP_SIZE = 1024;

  private final Deque<LocalOrder> orders = new ArrayDeque<>();
  private int sweepSize = MIN_SWEEP_SIZE;

  synchronized void add(LocalOrder order) {
    orders.addLast(order);
    if (orders.size() > sweepSize) {
      orders.removeIf(LocalOrder::isClaimed);
      sweepSize = Math.max(MIN_SWEEP_SIZE, 2 * orders.size());
    }
  }

  /** Drops claimed orders from the new end, where a waiter that ran one in place has left it. */
  synchronized void dropClaimed() {
    while (!orders.isEmpty() && orders.getLast().isClaimed()) {
      orders.removeLast();
    }
  }

  synchronized @Nullable LocalOrder claimNewest() {
    LocalOrder order = orders.pollLast();
    while (order != null && !order.claim()) {
      order = orders.pollLast();
    }
    return order;
  }

  synchronized @Nullable LocalOrder claimOldest() {
    LocalOrder order = orders.pollFirst();
    while (order != null && !order.claim()) {
      order = orders.pollFirst();
    }
    return order;
  }

  /** At least the number of unclaimed orders, and zero if there are none. */
  synchronized int size() {
    while (!orders.isEmpty() && orders.getFirst().isClaimed()) {
      orders.removeFirst();
    }
    return orders.size();
  }

  /** Returns up to {@code limit} unclaimed orders, and leaves them in the queue. */
  synchronized List<LocalOrder> oldest(int limit, Predicate<LocalOrder> wanted) {
    List<LocalOrder> found = new ArrayList<>();
    for (LocalOrder order : orders) {
      if (found.size() == limit) {
        break;
      }
      if (!order.isClaimed() && wanted.test(order)) {
        found.add(order);
      }
    }
    return found;
  }
}
