package dev.behest.admin.plan;

import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.Value;
import dev.behest.protocol.trace.Work;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * Runs orders in a replay as a client's slots do: woken ones first, then its own newest, then those
 * that were assigned. A waiter runs its order in place. A caller has one thread and no queue.
 */
final class ModelSlots {
  /** What the slots ask of their client. */
  interface Owner {
    void make(ModelOrder order, ModelOrder parent);

    void ended(ModelOrder order);

    void slotFellIdle();
  }

  /** Short orders that come to less would be done before another slot had taken any. */
  private static final long LEAST_SPREAD_NANOS = 2_000_000;

  /** What it costs a client to take on a short order and report it. */
  private static final long NANOS_A_SHORT_ORDER = 3_000;

  /** A client loads and weaves the job's classes. The trace has this once already. */
  private static final long FIRST_ORDER_NANOS = 100_000_000;

  final Deque<ModelOrder> own = new ArrayDeque<>();
  final Deque<ModelOrder> assigned = new ArrayDeque<>();
  private final Deque<ModelOrder> woken = new ArrayDeque<>();
  private final PriorityQueue<Long> devicesFree = new PriorityQueue<>();
  private final Replay replay;
  private final Agenda agenda;
  private final ModelValues values;
  private final Owner owner;
  private final boolean isCaller;
  private int idle;
  private int queued;
  private long warmAt = -1;

  ModelSlots(Replay replay, boolean isCaller, ModelValues values, Owner owner) {
    this.replay = replay;
    this.agenda = replay.agenda;
    this.isCaller = isCaller;
    this.values = values;
    this.owner = owner;
    idle = isCaller ? 1 : replay.cluster.slots();
    devicesFree.addAll(Collections.nCopies(replay.cluster.devices(), 0L));
  }

  int idle() {
    return idle;
  }

  /** How many assigned orders have yet to start. */
  int backlog() {
    return queued;
  }

  void add(ModelOrder order) {
    order.queuedAt = this;
    order.queuedSince = agenda.now();
    queued += order.isAssigned ? 1 : 0;
    (order.isAssigned ? assigned : own).addLast(order);
    dispatch();
  }

  /** Returns false if the order is not waiting here. It may stay in its queue. */
  boolean claim(ModelOrder order) {
    boolean isHere = order.queuedAt == this;
    if (isHere) {
      order.queuedAt = null;
      queued -= order.isAssigned ? 1 : 0;
    }
    return isHere;
  }

  private void dispatch() {
    while (idle > 0 && !(woken.isEmpty() && own.isEmpty() && assigned.isEmpty())) {
      boolean isNew = woken.isEmpty();
      ModelOrder next =
          !isNew ? woken.removeFirst() : own.isEmpty() ? assigned.removeFirst() : own.removeLast();
      if (!isNew || claim(next)) {
        idle--;
        agenda.after(warmUp(), () -> advance(next));
      }
    }
  }

  private long warmUp() {
    if (warmAt < 0 && !isCaller) {
      warmAt = agenda.now() + (replay.clientsUsed++ == 0 ? 0 : FIRST_ORDER_NANOS);
    }
    return warmAt - agenda.now();
  }

  private void release(int count) {
    idle += count;
    dispatch();
    if (idle > 0) {
      owner.slotFellIdle();
    }
  }

  /** The order has a slot. */
  private void advance(ModelOrder order) {
    while (order.awaitsBundles && !order.bundles.isEmpty()) {
      if (!order.bundles.getLast().bound.hasCome()) {
        await(order, order.bundles.getLast());
        return;
      }
      order.bundles.removeLast();
    }
    order.awaitsBundles = false;
    if (order.notBefore > agenda.now()) {
      agenda.after(order.notBefore - agenda.now(), () -> advance(order));
    } else if (order.pieces.isEmpty()) {
      order.started = agenda.now();
      agenda.after(order.bundleNanos, () -> end(order));
    } else if (order.nextPiece == order.pieces.size()) {
      end(order);
    } else if (hasNeeds(order, order.pieces.get(order.nextPiece))) {
      order.started = order.nextPiece == 0 ? agenda.now() : order.started;
      order.nextNeed = 0;
      compute(order, order.pieces.get(order.nextPiece++));
    }
  }

  /** If not, the order advances again later. */
  private boolean hasNeeds(ModelOrder order, Piece piece) {
    for (; order.nextNeed < piece.needs.size(); order.nextNeed++) {
      Value value = piece.needs.get(order.nextNeed);
      ModelOrder producer =
          value.isOutput() && order.nextPiece > 0 ? replay.orderOf(value.source()) : null;
      if (producer != null && !producer.bound.hasCome()) {
        await(order, producer);
        return false;
      }
      ModelOrder.Signal arrival = values.want(value);
      if (arrival != null) {
        arrival.then(() -> agenda.after(0, () -> advance(order)));
        return false;
      }
    }
    return true;
  }

  private void await(ModelOrder waiter, ModelOrder goal) {
    ModelOrder next = goal;
    for (ModelOrder blocker = isCaller ? null : replay.blockerOf(next);
        blocker != null;
        blocker = replay.blockerOf(next)) {
      next = blocker;
    }
    ModelOrder first = next;
    if (!first.isAssigned && claim(first)) {
      first.bound.then(() -> wake(waiter, woken::addFirst));
      agenda.after(0, () -> advance(first));
    } else {
      goal.bound.then(() -> wake(waiter, woken::addLast));
      release(1);
    }
  }

  private void wake(ModelOrder waiter, Consumer<ModelOrder> queue) {
    queue.accept(waiter);
    dispatch();
  }

  private void compute(ModelOrder order, Piece piece) {
    Cluster.Parts parts = replay.cluster.partsOf(piece.work, isCaller);
    long inPlace = spreadShortOrders(order, piece.work);
    order.awaitsBundles |= order.nextPiece == order.pieces.size();
    agenda.after(
        parts.serial() + inPlace,
        () ->
            runPortions(
                parts,
                () -> {
                  if (piece.makes != null) {
                    owner.make(replay.orderOf(piece.makes), order);
                  }
                  advance(order);
                }));
  }

  /** Makes as many bundles as could run side by side, or returns the time that it takes not to. */
  private long spreadShortOrders(ModelOrder order, Work work) {
    Work.Folded folded = work.folded();
    if (folded.nanos() == 0 || (!isCaller && folded.nanos() < LEAST_SPREAD_NANOS)) {
      return folded.nanos();
    }
    long width = Math.ceilDiv(folded.nanos(), Math.max(replay.leastBundleNanos, work.span()));
    long count = Math.max(1, Math.min(width, Math.min(folded.calls(), replay.cluster.allSlots())));
    boolean travels = isCaller || count > replay.cluster.slots();
    long nanos = folded.nanos() + (travels ? folded.calls() * NANOS_A_SHORT_ORDER : 0);
    for (int i = 0; i < count; i++) {
      order.bundles.add(replay.newBundle(nanos / count));
      owner.make(order.bundles.getLast(), order);
    }
    if (folded.waits() > 0) {
      long trips = travels ? (folded.waits() - 1) * Replay.ROUND_TRIP_NANOS : 0;
      order.awaitsBundles = true;
      order.notBefore = agenda.now() + work.span() - work.parallel() - work.onDevice() + trips;
    }
    return 0;
  }

  private void runPortions(Cluster.Parts parts, Runnable next) {
    long onDevice = 0;
    if (parts.onDevice() > 0) {
      long free = Math.max(agenda.now(), devicesFree.remove()) + parts.onDevice();
      devicesFree.add(free);
      onDevice = free - agenda.now();
    }
    int helpers = parts.onSlots() > 0 ? idle : 0;
    idle -= helpers;
    agenda.after(
        onDevice + parts.onSlots() / (1 + helpers),
        () -> {
          if (helpers > 0) {
            release(helpers);
          }
          next.run();
        });
  }

  private void end(ModelOrder order) {
    order.outputs.forEach(values::hold);
    owner.ended(order);
    release(1);
  }
}
