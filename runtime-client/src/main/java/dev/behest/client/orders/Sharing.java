package dev.behest.client.orders;

import dev.behest.protocol.Command;
import dev.behest.protocol.Report;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Gives waiting orders away when the server says that other clients have idle slots.
 *
 * <p>An order goes only if it was already waiting at the previous look. One that its maker is about
 * to run in place never is, so fine-grained and serial code stays where it is.
 */
final class Sharing {
  /** A queue longer than this comes from a loop, and half of it goes at once. */
  private static final int LONG_QUEUE = 64;

  private static final int MAX_AT_ONCE = 1024;

  private final Slots slots;
  private final AtomicReference<Command.@Nullable Share> request = new AtomicReference<>();
  private Set<LocalOrder> seenWaiting = Set.of();

  Sharing(Slots slots) {
    this.slots = slots;
  }

  void ask(Command.Share share) {
    request.set(share.count() == 0 ? null : share);
    slots.othersAreIdle = share.count() > 0;
  }

  boolean isAsked() {
    return request.get() != null;
  }

  void look() {
    Command.Share share = request.get();
    List<LocalOrder> waiting = new ArrayList<>();
    int count = 0;
    if (share != null) {
      count = share.count();
      for (OrderQueue queue : slots.queues()) {
        int size = queue.size();
        int limit =
            Math.max(share.count(), size > LONG_QUEUE ? Math.min(size / 2, MAX_AT_ONCE) : 0);
        count = Math.max(count, limit);
        waiting.addAll(
            queue.oldest(
                limit, order -> !order.isAhead && share.jobs().contains(order.job().spec.id())));
      }
    }
    List<LocalOrder> spare =
        waiting.stream()
            .filter(order -> seenWaiting.contains(order) && !order.isAbandoned())
            .sorted(Comparator.comparingInt(order -> order.depth))
            .limit(count)
            .filter(LocalOrder::claim)
            .toList();
    seenWaiting = Set.copyOf(waiting);
    if (!spare.isEmpty()) {
      // Before the reports leave: the server asks anew once it has them.
      request.set(null);
      slots.othersAreIdle = false;
      spare.forEach(Sharing::giveAway);
    }
  }

  /** The order must have been claimed. */
  static void giveAway(LocalOrder order) {
    if (order.assigned == null) {
      Wire.publish(order);
    } else {
      order.job().outside.post(() -> new Report.Returned(order.attempt.epoch));
      order.attempt.end();
      order.bind(null);
    }
  }
}
