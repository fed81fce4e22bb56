package dev.behest.client.orders;

import dev.behest.protocol.Command;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt at an assigned order. Every order in a process descends from one of these. */
final class Attempt {
  private static final CompletableFuture<Boolean> NEEDED = CompletableFuture.completedFuture(true);

  final Job job;
  final long epoch;

  /** The epoch that it takes inputs from, or zero. */
  final long leader;

  /** Its descendants that other clients may be running. */
  final Map<OrderId, LocalOrder> published = new ConcurrentHashMap<>();

  /** How many of those, and of those about to be sent, have yet to be bound. */
  final AtomicInteger unbound = new AtomicInteger();

  /** Done once the order is known to be needed, which is from the start unless it is a guess. */
  final CompletableFuture<Boolean> confirmed;

  /** Its assigned order, if that has inputs to fetch. */
  volatile @Nullable LocalOrder order;

  /** Belongs to the sending thread. */
  long publications;

  /** Whether a guess under it has printed. */
  volatile boolean hasHeldOutput;

  /** Orders published since one waited. A race on it moves a message by a millisecond. */
  private int burst;

  private volatile @Nullable Limit limit;
  private final Set<Process> processes = ConcurrentHashMap.newKeySet(0);

  private final boolean assignedAsGuess;
  private volatile boolean over;

  private final Map<String, String> properties;
  private volatile @Nullable PropertyChanges propertyChanges;

  Attempt(Job job, Command.Assign assign) {
    OrderSpec order = assign.order();
    this.assignedAsGuess = order.isGuess();
    this.properties = job.spec.settings().with(order.defaults()).properties();
    this.confirmed = assignedAsGuess ? new CompletableFuture<>() : NEEDED;
    this.job = job;
    this.epoch = assign.epoch();
    this.leader = assign.leader();
  }

  /** Counts an order that is being published. Those of a long burst are better sent together. */
  boolean mayDelayPublishing() {
    return ++burst > plenty() || isFarAhead();
  }

  /** One of its orders is about to wait, perhaps for what has yet to be sent. */
  void endBurst() {
    if (!isFarAhead()) {
      boolean hasDelayed = burst > plenty();
      burst = 0;
      if (hasDelayed) {
        job.outside.nudge();
      }
    }
  }

  boolean isWaitingForFew() {
    return burst <= plenty() && !isFarAhead() && unbound.get() > 0;
  }

  private boolean isFarAhead() {
    return unbound.get() > plenty();
  }

  /** So many orders that no slot can be waiting for the next. */
  private int plenty() {
    return 32 + 4 * job.runAhead().capacity;
  }

  boolean isOver() {
    return over;
  }

  /** Its order is about to get at the system properties, and may change them. */
  synchronized void watchProperties() {
    if (propertyChanges == null) {
      propertyChanges = new PropertyChanges();
    }
  }

  /** What an order that it makes now must find, wherever that runs. */
  JobSpec.Defaults defaults() {
    PropertyChanges changes = propertyChanges;
    return JobSpec.Defaults.ofThisJvm(changes == null ? properties : changes.applyTo(properties));
  }

  /** Starts the procedure's timeout, after which {@code fail} has to end the attempt. */
  void limit(LinkedProcedure procedure, Consumer<OrderFailedException> fail) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(procedure.timeoutSeconds);
    limit = new Limit(procedure, deadline, fail);
  }

  void failIfLate(long now) {
    Limit passed = limit;
    if (passed != null && now - passed.deadline > 0) {
      limit = null;
      OrderFailedException late =
          new OrderFailedException(
              "%s did not end within its timeout of %d s."
                  .formatted(passed.procedure.name, passed.procedure.timeoutSeconds));
      late.setStackTrace(new StackTraceElement[0]);
      passed.fail.accept(late);
      endProcesses();
    }
  }

  /** All of a guess's output goes by way of its owner, so that none overtakes the rest. */
  void print(Printed printed) {
    if (assignedAsGuess) {
      job.outside.relay(new Report.Said(epoch, printed));
    } else {
      job.outside.print(printed);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing in it can fail.
  void adopt(Process process) {
    processes.add(process);
    process.onExit().thenRun(() -> processes.remove(process));
    if (over) {
      endProcesses();
    }
  }

  /** A program that ends by itself leaves its child processes running, as under plain java. */
  void disownProcesses() {
    if (!over) {
      processes.clear();
    }
  }

  void endProcesses() {
    for (Process process : processes) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly();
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

  private record Limit(
      LinkedProcedure procedure, long deadline, Consumer<OrderFailedException> fail) {}

  /** Unwinds an order that nobody needs any more. */
  static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super("This order was cancelled.", null, false, false);
    }
  }
}
