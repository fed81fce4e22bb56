package dev.behest.client.orders;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** The explicit futures that a running order has made. None of their failures is dropped. */
final class Futures extends Backlog {
  private final List<Pending> failed = new ArrayList<>();

  /** Forgets those that have succeeded, and waits if there are too many. */
  void makeRoom() {
    for (Pending due = due(); due != null; due = due()) {
      Strand strand = due.isBound() ? Strand.current() : null;
      Pending next = due;
      if (strand == null) {
        retire(next);
      } else {
        strand.meter.passing(() -> retire(next));
      }
    }
  }

  /** Waits for them all, and throws the first failure that the program has not been shown. */
  void settle() {
    for (Pending next = first(); next != null; next = first()) {
      retire(next);
    }
    failed.sort(Comparator.comparingLong(entry -> entry.sequence));
    for (Pending entry : failed) {
      if (entry.output().join() instanceof Failure failure && !failure.wasThrown()) {
        entry.settle();
      }
    }
  }

  /** Drops those that come after a failed call, where plain {@code java} would not have got to. */
  void dropAfter(long sequence) {
    failed.removeIf(entry -> entry.sequence > sequence);
    Pending entry = first();
    while (entry != null) {
      Pending later = entry.later;
      if (entry.sequence > sequence) {
        remove(entry);
      }
      entry = later;
    }
  }

  private void retire(Pending entry) {
    remove(entry);
    if (entry instanceof LocalOrder order) {
      order.forgetFiles();
    }
    if (entry.output().join() instanceof Failure) {
      failed.add(entry);
    }
  }
}
