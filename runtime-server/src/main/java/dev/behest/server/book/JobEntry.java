package dev.behest.server.book;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A job that has not ended. */
final class JobEntry {
  final JobSpec spec;
  final @Nullable ClientEntry attached;
  final OrderEntry main;

  /** Its orders, until each has ended and its owner has heard so. */
  final Map<OrderId, OrderEntry> orders = new HashMap<>();

  /** May also hold orders that were cancelled while they were ready. */
  final Deque<OrderEntry> ready = new ArrayDeque<>();

  final Set<DataId> data = new HashSet<>();
  long consoleBytes;
  private long nextPosition;

  JobEntry(JobSpec spec, @Nullable ClientEntry attached, long firstPosition, long now) {
    this.spec = spec;
    this.attached = attached;
    this.nextPosition = firstPosition;
    this.main = new OrderEntry(this, spec.mainOrder(), null, OrderState.READY, now);
  }

  long takePositions(int count) {
    nextPosition += count;
    return nextPosition - count;
  }

  boolean hasReady() {
    while (!ready.isEmpty() && ready.getFirst().state != OrderState.READY) {
      ready.removeFirst();
    }
    return !ready.isEmpty();
  }
}
