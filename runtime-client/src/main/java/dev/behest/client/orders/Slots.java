package dev.behest.client.orders;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The scheduler of one process.
 *
 * <p>Slots, not threads, bound how much runs at once, so that a waiting order costs only its stack.
 * A free slot goes to a woken order first, since finishing it frees memory and unblocks its caller.
 * Next it takes the newest order made on it, which makes recursion depth first; then the oldest of
 * another slot, which is likely the largest; then an assigned order; then it helps a P portion; and
 * last it takes the oldest guess. Among jobs, {@link Turns} overrides all that.
 *
 * <p>Making an order takes no shared lock while all slots are busy. Work is never missed, because a
 * maker adds its order and then looks for an idle slot, and a slot is marked idle and then looks
 * for orders.
 */
final class Slots {
  /** A client queues assigned orders to cover this long, which hides the trip to the server. */
  private static final long PREFETCH_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  /** A delay that nobody watching a loop's progress would notice. */
  static final long SHORT_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final int MAX_PREFETCH = 4096;

  /** Shorter orders gain nothing from a core of their own. */
  private static final long LEAST_TO_LINGER_NANOS = TimeUnit.MICROSECONDS.toNanos(20);

  /** Each takes memory and a core's time that the user did not offer. */
  private static final int MOST_LENT = 4;

  final Turns turns = new Turns();
  final GuessCounts guessCounts = new GuessCounts(new LongAdder(), new LongAdder());

  /** Whether the server has asked for orders, for idle slots elsewhere. */
  volatile boolean othersAreIdle;

  private final int count;
  private final Runnable onDemand;
  private final Lingering lingering = new Lingering();
  private final List<Slot> all = new CopyOnWriteArrayList<>();

  /** Assigned orders, and those that became ready on a thread with no slot. */
  private final OrderQueue inbox = new OrderQueue();

  /** Oldest first, since a loop will want them in that order. */
  private final OrderQueue guesses = new OrderQueue();

  private final Queue<Portion> portions = new ConcurrentLinkedQueue<>();

  // Guarded by this. The volatile fields mirror them for readers that must not lock.
  private final Deque<Slot> idle = new ArrayDeque<>();
  private final Deque<Strand> woken = new ArrayDeque<>();
  private int surplus;
  private volatile int idleCount;
  private volatile boolean wanted;
  private volatile long wantedSince;

  private volatile long meanAssignedNanos = 2 * PREFETCH_NANOS;

  /** {@code onDemand} runs whenever a slot has become idle. */
  Slots(int count, Runnable onDemand) {
    this.count = count;
    this.onDemand = onDemand;
    for (int i = 0; i < count; i++) {
      all.add(new Slot(i));
    }
    idle.addAll(all);
    idleCount = count;
  }

  int count() {
    return count;
  }

  boolean isEmpty() {
    return count == 0;
  }

  int idleCount() {
    return idleCount + lingering.count();
  }

  List<Slot> all() {
    return all;
  }

  boolean isAnyIdle() {
    return idleCount > 0 || othersAreIdle;
  }

  /** About how many orders are waiting that no slot made for itself. */
  int backlog() {
    return inbox.size() + guesses.size();
  }

  List<OrderQueue> queues() {
    List<OrderQueue> queues = new ArrayList<>(List.of(inbox));
    all.forEach(slot -> queues.add(slot.queue));
    queues.add(guesses);
    return queues;
  }

  /** How many assigned orders should be waiting, besides those that run. */
  int prefetch() {
    return (int) Math.min(MAX_PREFETCH, count * (PREFETCH_NANOS / Math.max(1, meanAssignedNanos)));
  }

  /** Whether assigned orders are so short that reporting each at once would slow them. */
  boolean areQuick() {
    return meanAssignedNanos < PREFETCH_NANOS / 10;
  }

  /** Holds on to a slot that has run dry, if that pays. Returns whether it is needed again. */
  boolean linger() {
    return areQuick()
        && meanAssignedNanos > LEAST_TO_LINGER_NANOS
        && lingering.until(() -> wanted || backlog() > 0, onDemand);
  }

  /** A lost update only makes the mean a little older. */
  void assignedOrderTook(long nanos) {
    long mean = meanAssignedNanos;
    meanAssignedNanos = mean + (Math.min(nanos, 8 * PREFETCH_NANOS) - mean) / 8;
  }

  /** Adds a ready order; {@code strand} is the current thread's, if it has one. */
  void add(LocalOrder order, @Nullable Strand strand) {
    Slot slot = strand == null ? null : strand.slot();
    (order.isGuess() ? guesses : slot == null ? inbox : slot.queue).add(order);
    turns.hasWork(order.job());
    if (idleCount > 0) {
      useIdleSlot();
    }
  }

  void open(Portion portion, int helpers) {
    portions.add(portion);
    for (int i = 0; i < helpers && idleCount > 0; i++) {
      useIdleSlot();
    }
  }

  void close(Portion portion) {
    portions.remove(portion);
  }

  @Nullable Portion openPortion() {
    for (Portion portion : portions) {
      if (portion.hasWork()) {
        return portion;
      }
    }
    return null;
  }

  /** Returns a claimed order for the holder of {@code slot} to run. */
  @Nullable LocalOrder take(Slot slot) {
    LocalOrder order = slot.queue.claimNewest();
    if (order != null) {
      return order;
    }
    for (Slot other : all) {
      order = other.queue.claimOldest();
      if (order != null) {
        return order;
      }
    }
    order = inbox.claimOldest();
    return order != null || openPortion() != null ? order : guesses.claimOldest();
  }

  void interruptAbandoned() {
    for (Slot slot : all) {
      Strand strand = slot.holder;
      if (strand != null) {
        strand.interruptIfAbandoned();
      }
    }
  }

  /** The jobs that have a slot for an order that is needed. */
  Set<Job> jobsRunning() {
    Set<Job> jobs = new HashSet<>();
    for (Slot slot : all) {
      Strand strand = slot.holder;
      LocalOrder order = strand == null ? null : strand.order;
      if (order != null && order.isNeeded() && !order.isAbandoned()) {
        jobs.add(order.job());
      }
    }
    return jobs;
  }

  /**
   * Whether an order that the program may not need has a slot. One that is just starting has not.
   */
  boolean isAnyHeldInVain() {
    for (Slot slot : all) {
      Strand strand = slot.holder;
      LocalOrder order = strand == null ? null : strand.order;
      if (order != null && (!order.isNeeded() || order.isAbandoned())) {
        return true;
      }
    }
    return false;
  }

  /** Adds a slot for one such order, if one is waiting. The next slot that is released goes. */
  synchronized boolean lend(Predicate<LocalOrder> deserves) {
    Slot extra = new Slot(all.size());
    if (!idle.isEmpty() || surplus >= MOST_LENT || !handOver(extra, deserves, true)) {
      return false;
    }
    all.add(extra);
    surplus++;
    wanted = true;
    return true;
  }

  /**
   * Returns a claimed order for a strand that was lent its slot, while it has yet to repay that.
   */
  synchronized @Nullable LocalOrder takeOnLoan(Job job) {
    return surplus == 0 ? null : claimOldest(order -> order.job() == job && order.isNeeded());
  }

  /** Gives the strand's slot to a job whose turn it is, if any has work, and queues the strand. */
  synchronized boolean giveWay(Strand strand, Slot slot, Job job) {
    for (Job ahead : idle.isEmpty() ? turns.aheadOf(job) : List.<Job>of()) {
      if (handOver(slot, order -> order.job() == ahead, surplus > 0)) {
        strand.loseSlot();
        woken.addLast(strand);
        wanted = true;
        return true;
      }
    }
    turns.passTo(job);
    return false;
  }

  /** Gives the slot to a woken order that passes the test, or else to a new one. */
  private boolean handOver(Slot slot, Predicate<LocalOrder> test, boolean isLent) {
    Strand strand = woken.stream().filter(it -> it.wantsSlotFor(test)).findFirst().orElse(null);
    LocalOrder order = strand == null ? claimOldest(test) : null;
    if (strand != null) {
      woken.remove(strand);
      strand.grant(slot);
    } else if (order != null) {
      start(new Strand(this, order, isLent), slot);
    }
    return strand != null || order != null;
  }

  private @Nullable LocalOrder claimOldest(Predicate<LocalOrder> test) {
    return queues().stream()
        .flatMap(queue -> queue.oldest(1, test).stream())
        .filter(LocalOrder::claim)
        .findFirst()
        .orElse(null);
  }

  /**
   * Whether a strand that is between orders should release its slot. After a short guess it first
   * does a few more, since waking a loop for each result would cost a good part of the gain.
   */
  boolean isWanted(boolean afterShortGuess) {
    return wanted
        && !(afterShortGuess
            && System.nanoTime() - wantedSince < SHORT_NANOS
            && guesses.size() > count / 4);
  }

  /** Gives the strand a slot as soon as there is one. */
  synchronized void wake(Strand strand) {
    Slot slot = takeIdle();
    if (slot != null) {
      strand.grant(slot);
    } else {
      LocalOrder order = strand.next();
      if (order != null) {
        turns.hasWork(order.job());
      }
      wantedSince = woken.isEmpty() ? System.nanoTime() : wantedSince;
      woken.addLast(strand);
      wanted = true;
    }
  }

  void release(Slot slot) {
    slot.holder = null;
    synchronized (this) {
      if (surplus > 0) {
        retire(slot);
      } else if (!woken.isEmpty()) {
        woken.removeFirst().grant(slot);
      } else {
        idle.push(slot);
        idleCount = idle.size();
      }
      wanted = surplus > 0 || !woken.isEmpty();
    }
    if (idleCount > 0) {
      if (hasWork()) {
        useIdleSlot();
      } else {
        onDemand.run();
      }
    }
  }

  void startStrand(Slot slot, @Nullable LocalOrder first) {
    start(new Strand(this, first, false), slot);
  }

  private static void start(Strand strand, Slot slot) {
    strand.grant(slot);
    strand.start();
  }

  /** Has one slot more while {@code waiting} runs, unless the process has none at all. */
  void withExtraSlot(Runnable waiting) {
    if (!isEmpty()) {
      Slot extra = new Slot(all.size());
      all.add(extra);
      release(extra);
    }
    waiting.run();
    if (!isEmpty()) {
      synchronized (this) {
        surplus++;
        wanted = true;
        Slot slot = takeIdle();
        if (slot != null) {
          release(slot);
        }
      }
    }
  }

  private void retire(Slot slot) {
    surplus--;
    for (LocalOrder order : slot.queue.oldest(Integer.MAX_VALUE, _ -> true)) {
      inbox.add(order);
    }
    all.remove(slot);
  }

  private boolean hasWork() {
    return backlog() > 0
        || all.stream().anyMatch(slot -> slot.queue.size() > 0)
        || openPortion() != null;
  }

  private void useIdleSlot() {
    Slot slot = takeIdle();
    if (slot != null) {
      startStrand(slot, null);
    }
  }

  private synchronized @Nullable Slot takeIdle() {
    Slot slot = idle.poll();
    idleCount = idle.size();
    return slot;
  }
}
