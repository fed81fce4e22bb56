package dev.behest.client.orders;

import dev.behest.protocol.OrderState;
import dev.behest.protocol.Report;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Has the server record an order that runs where it was made. All others are only counted. */
final class Notes {
  /** Deeper orders are not recorded for running long, or one recursion would record thousands. */
  private static final int MAX_DEPTH = 32;

  /** Past this depth, walking up to those orders would itself take long. */
  private static final int MAX_WALK = 10_000;

  private Notes() {}

  /**
   * Called now and then with an order that is running. Records it, and its callers, if seen before.
   */
  static void sample(LocalOrder running, long now) {
    LocalOrder order = running.depth < MAX_WALK ? running : null;
    for (; order != null; order = order.parent) {
      if (order.firstSeen == 0) {
        order.firstSeen = now;
      } else if (order.firstSeen != now && order.depth <= MAX_DEPTH) {
        record(order, now - order.firstSeen);
      }
    }
  }

  static void record(LocalOrder order, long nanosSoFar) {
    synchronized (order) {
      if (order.note != null || order.assigned != null) {
        return;
      }
      CompletableFuture<@Nullable Object> ending = new CompletableFuture<>();
      long millis = TimeUnit.NANOSECONDS.toMillis(nanosSoFar);
      Guess.whenClaimed(order.guess, () -> report(order, millis, ending));
      order.note = ending;
    }
    order.whenBound(() -> end(order, order.binding()));
  }

  /** To be called before the order is bound, or its caller could report its own end first. */
  static void end(LocalOrder order, @Nullable Object binding) {
    if (order.note != null) {
      order.note.complete(binding);
    }
  }

  private static void report(
      LocalOrder order, long millis, CompletableFuture<@Nullable Object> ending) {
    Outside outside = order.job().outside;
    long epoch = order.attempt.epoch;
    outside.post(() -> new Report.Noted(epoch, order.header(), OrderState.RUNNING, millis, null));
    var _ =
        ending.thenAccept(
            binding -> {
              String failure = binding instanceof Failure failed ? failed.text() : null;
              OrderState state = failure == null ? OrderState.FINISHED : OrderState.FAILED;
              if (order.portions != null) {
                order.portions.report();
              }
              outside.post(() -> new Report.Noted(epoch, order.header(), state, millis, failure));
            });
  }
}
