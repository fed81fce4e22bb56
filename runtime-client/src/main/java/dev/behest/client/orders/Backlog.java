package dev.behest.client.orders;

import org.jspecify.annotations.Nullable;

/** Pending values in program order. The list is intrusive, so an order costs it no allocation. */
class Backlog {
  /** A maker waits when it is this far ahead, which bounds the memory that a loop can take. */
  static final int MAX_SIZE = 1 << 14;

  static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 8;

  private @Nullable Pending first;
  private @Nullable Pending last;
  private int size;
  private long bytes;

  final @Nullable Pending first() {
    return first;
  }

  final @Nullable Pending last() {
    return last;
  }

  /** Returns the first entry if it is done, or if the maker should now wait for it. */
  final @Nullable Pending due() {
    Pending oldest = first;
    return oldest != null && (oldest.isBound() || size >= MAX_SIZE || bytes > MAX_BYTES)
        ? oldest
        : null;
  }

  final void add(Pending entry) {
    entry.backlog = this;
    entry.earlier = last;
    if (last == null) {
      first = entry;
    } else {
      last.later = entry;
    }
    last = entry;
    size++;
    bytes += entry.bytes();
  }

  final void remove(Pending entry) {
    Pending earlier = entry.earlier;
    Pending later = entry.later;
    if (earlier == null) {
      first = later;
    } else {
      earlier.later = later;
    }
    if (later == null) {
      last = earlier;
    } else {
      later.earlier = earlier;
    }
    entry.backlog = null;
    entry.earlier = null;
    entry.later = null;
    size--;
    bytes -= entry.bytes();
  }
}
