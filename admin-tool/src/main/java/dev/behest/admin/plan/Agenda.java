package dev.behest.admin.plan;

import java.util.PriorityQueue;

/** Simulated time, in nanoseconds, and what is to happen in it. */
final class Agenda {
  private record Item(long time, long number, Runnable action) implements Comparable<Item> {
    @Override
    public int compareTo(Item other) {
      return time != other.time
          ? Long.compare(time, other.time)
          : Long.compare(number, other.number);
    }
  }

  private final PriorityQueue<Item> items = new PriorityQueue<>();
  private long now;
  private long count;

  long now() {
    return now;
  }

  void after(long nanos, Runnable action) {
    items.add(new Item(now + Math.max(0, nanos), count++, action));
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  void runNext() {
    Item next = items.remove();
    now = next.time;
    next.action.run();
  }
}
