package dev.behest.client.orders;

import dev.behest.protocol.OrderId;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One attempt at an assigned order. Every order in a process descends from one of these. */
final class Attempt {
  private static final CompletableFuture<Boolean> NEEDED = CompletableFuture.completedFuture(true);

  final Job job;
  final long epoch;

  /** Its descendants that other clients may be running. */
  final Map<OrderId, LocalOrder> published = new ConcurrentHashMap<>();

  /** Done once the order is known to be needed, which is from the start unless it is a guess. */
  final CompletableFuture<Boolean> confirmed;

  /** Belongs to the sending thread. */
  long publications;

  /** Whether a guess under it has printed. */
  volatile boolean hasHeldOutput;

  /** Its order, from when that starts, if it has a time limit. */
  volatile @Nullable LocalOrder timed;

  volatile long deadline;

  private final Set<Process> processes = ConcurrentHashMap.newKeySet(0);

  private final boolean assignedAsGuess;
  private volatile boolean over;

  Attempt(Job job, long epoch, boolean assignedAsGuess) {
    this.assignedAsGuess = assignedAsGuess;
    this.confirmed = assignedAsGuess ? new CompletableFuture<>() : NEEDED;
    this.job = job;
    this.epoch = epoch;
  }

  boolean isOver() {
    return over;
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

  /** Unwinds an order that nobody needs any more. */
  static final class Abandoned extends Error {
    private static final long serialVersionUID = 1;

    Abandoned() {
      super("This order was cancelled.", null, false, false);
    }
  }
}
