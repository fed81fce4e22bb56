package dev.behest.server.book;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Payload;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A job that has not ended. */
final class JobEntry {
  final JobSpec spec;

  /** Whether its main order runs in a {@code run} process, and nowhere else. */
  final boolean isAttached;

  /** That process, once it is here. */
  @Nullable ClientEntry attached;

  /** The ticks since it was submitted or restored. */
  int age;

  /** Whether it ran under an earlier server or process. */
  final boolean isRestored;

  final OrderEntry main;

  /** Its orders, until each has ended and its owner has heard so. */
  final Map<OrderId, OrderEntry> orders = new HashMap<>();

  /** These may also hold orders that are ready no longer. */
  private final Deque<OrderEntry> ready = new ArrayDeque<>();

  private final Deque<OrderEntry> readyGuesses = new ArrayDeque<>();

  /** Apart, so that they hold up no client that has no device. */
  private final Deque<OrderEntry> readyForDevice = new ArrayDeque<>();

  /** Orders on their last attempt, each waiting for a client to itself. */
  private final Deque<OrderEntry> readySuspects = new ArrayDeque<>();

  /** Orders that can only go to the same clients, and are as urgent. */
  record Kind(Needs needs, boolean isGuess) {}

  /** The orders that the {@link Planner} has taken over. Each kind holds up no other. */
  final Map<Kind, Deque<OrderEntry>> planned = new LinkedHashMap<>();

  final Map<String, Speeds.Procedure> procedures = new HashMap<>();

  /** Set if it follows a plan. */
  @Nullable Timetable timetable;

  /** By procedure and parameter. */
  final Map<List<String>, AccessPattern> patterns = new HashMap<>();

  /** What its clients were last told of how many slots can serve it. */
  int capacity;

  /** Those of the order that it published last. */
  JobSpec.Settings settings;

  /** How many clients that are busy with other jobs have yet to be given an order of it. */
  int owed;

  final Map<OrderId, Blame> blames = new HashMap<>();

  /** The procedures that have proved heavy in P portions. */
  final Set<String> suitedToDevices = new HashSet<>();

  final Set<DataId> data = new HashSet<>();

  /** What its holder was asked for, and did not have. */
  final Set<Payload.Stored> lost = new HashSet<>();

  long consoleBytes;
  private long nextPosition;

  JobEntry(JobSpec spec, boolean isAttached, boolean isRestored, long firstPosition, long now) {
    this.spec = spec;
    this.settings = spec.settings();
    this.isAttached = isAttached;
    this.isRestored = isRestored;
    this.nextPosition = firstPosition;
    this.main = new OrderEntry(this, spec.mainOrder(), null, OrderState.READY, now);
  }

  long takePositions(int count) {
    nextPosition += count;
    return nextPosition - count;
  }

  Deque<OrderEntry> queueFor(OrderEntry order) {
    if (order.isPlanned && (order.unclaimed || !order.isSuspect())) {
      return planned.computeIfAbsent(
          new Kind(order.spec.needs(), order.unclaimed), _ -> new ArrayDeque<>());
    } else if (order.unclaimed || order.isSuspect()) {
      return order.unclaimed ? readyGuesses : readySuspects;
    }
    return order.needsDevice() ? readyForDevice : ready;
  }

  /** The order to assign next. Guesses come after all that is surely needed. */
  @Nullable OrderEntry nextReady(boolean hasDevice) {
    OrderEntry needed = hasDevice ? firstReady(readyForDevice) : null;
    needed = needed != null ? needed : firstReady(ready);
    return needed != null ? needed : firstReady(readyGuesses);
  }

  /** The same, for a client that must be given something whatever the policy prefers. */
  @Nullable OrderEntry nextUrgent(boolean hasDevice, Predicate<OrderEntry> canRun) {
    OrderEntry dealt = nextReady(hasDevice);
    return dealt != null && !dealt.unclaimed
        ? dealt
        : firstPlanned()
            .filter(order -> !order.unclaimed && canRun.test(order))
            .findFirst()
            .orElse(dealt);
  }

  Stream<OrderEntry> firstPlanned() {
    return planned.values().stream().flatMap(queue -> Stream.ofNullable(firstReady(queue)));
  }

  /** Moves those at the front of the other queues that are wanted among the planned. */
  void plan(Predicate<OrderEntry> isWanted) {
    plan(ready, isWanted);
    plan(readyForDevice, isWanted);
    plan(readyGuesses, isWanted);
  }

  private void plan(Deque<OrderEntry> queue, Predicate<OrderEntry> isWanted) {
    for (OrderEntry next = firstReady(queue);
        next != null && isWanted.test(next);
        next = firstReady(queue)) {
      next.isPlanned = true;
      queueFor(next).addLast(queue.removeFirst());
    }
  }

  long countReady() {
    return Stream.concat(Stream.ofNullable(isAttached ? null : main), orders.values().stream())
        .filter(order -> order.state == OrderState.READY)
        .count();
  }

  boolean hasReady() {
    return nextReady(true) != null
        || nextSuspect() != null
        || (!planned.isEmpty() && firstPlanned().findAny().isPresent());
  }

  @Nullable OrderEntry nextSuspect() {
    return firstReady(readySuspects);
  }

  /** Moves these to the front of their queues. */
  void bringForward(Predicate<OrderEntry> which) {
    for (Deque<OrderEntry> queue :
        Stream.concat(Stream.of(ready, readyForDevice, readySuspects), planned.values().stream())
            .toList()) {
      List<OrderEntry> chosen = queue.stream().filter(which).toList();
      queue.removeIf(which);
      chosen.reversed().forEach(queue::addFirst);
    }
  }

  long nextPosition() {
    return nextPosition;
  }

  static @Nullable OrderEntry firstReady(Deque<OrderEntry> queue) {
    while (!queue.isEmpty() && queue.getFirst().state != OrderState.READY) {
      queue.removeFirst();
    }
    return queue.peekFirst();
  }
}
