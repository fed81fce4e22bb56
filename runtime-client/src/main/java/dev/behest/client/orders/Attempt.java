package dev.behest.client.orders;

import dev.behest.protocol.OrderId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One attempt at an assigned order. Every order in a process descends from one of these. */
final class Attempt {
  final Job job;
  final long epoch;

  /** Its descendants that other clients may be running. */
  final Map<OrderId, LocalOrder> published = new ConcurrentHashMap<>();

  private volatile boolean over;

  Attempt(Job job, long epoch) {
    this.job = job;
    this.epoch = epoch;
  }

  boolean isOver() {
    return over;
  }

  void throwIfOver() {
    if (over) {
      throw new Abandoned();
    }
  }

  /** From now on its descendants stop at their next call or wait. */
  void end() {
    over = true;
    for (LocalOrder order : published.values()) {
      order.bind(Failure.of(new Abandoned()));
    }
    published.clear();
  }

  /** Unwinds an order that nobody needs any more. */
  static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super("This order was cancelled.", null, false, false);
    }
  }
}
