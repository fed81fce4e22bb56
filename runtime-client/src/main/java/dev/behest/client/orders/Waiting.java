package dev.behest.client.orders;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/**
 * How a thread waits for an output. It runs the order in place if nobody has started it, and that
 * order's producers, but nothing else: unrelated work on top of its stack would hold it up.
 * Otherwise it gives its slot up until the output is bound.
 */
final class Waiting {
  /** Orders run in place on one stack before the next moves to a fresh one. */
  private static final int MAX_NESTING = 48;

  private Waiting() {}

  static void until(Output output) {
    Strand strand = Strand.current();
    if (strand == null || strand.order == null) {
      onForeignThread(output);
      return;
    }
    if (strand.hasSlot() && strand.plainDepth == 0) {
      help(output, strand);
    }
    if (!output.isBound()) {
      output.attempt().endBurst();
      strand.block(output, null);
    }
  }

  private static void help(Output goal, Strand strand) {
    Deque<Output> path = null;
    Output next = goal;
    while (!goal.isBound()) {
      Output blocker = next.blocker();
      if (blocker != null) {
        path = path == null ? new ArrayDeque<>() : path;
        path.push(next);
        next = blocker;
      } else if (next.isBound()) {
        next = path == null || path.isEmpty() ? goal : path.pop();
      } else if (!(next instanceof LocalOrder order && runInPlace(order, strand))) {
        return;
      }
    }
  }

  private static boolean runInPlace(LocalOrder order, Strand strand) {
    if (!order.isReady()
        || order.failedInput() != null
        || !Starting.mayRunHere(order)
        || !order.claim()) {
      return false;
    }
    strand.dropClaimed();
    if (strand.nesting < MAX_NESTING) {
      Execution.run(order, strand);
    } else {
      strand.block(order, order);
    }
    return true;
  }

  /** Whoever holds the slots may be waiting for this thread, so it brings one of its own. */
  private static void onForeignThread(Output output) {
    Slots slots = output.job().slots;
    CompletableFuture<Boolean> bound = new CompletableFuture<>();
    output.whenBound(() -> bound.complete(true));
    slots.withExtraSlot(bound::join);
  }
}
