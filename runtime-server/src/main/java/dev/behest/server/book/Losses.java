package dev.behest.server.book;

import dev.behest.protocol.Ending;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * What becomes of the orders of a client that has gone.
 *
 * <p>If one order ran there alone, it is charged an attempt. Otherwise any of them may have killed
 * the client, so each is. But an order fails only for a loss that can have been no other's doing,
 * and its last attempt runs alone to make that so. Being a client's only order is not enough: the
 * client may have died before it was given the order. An order that gets somewhere between losses
 * is evidently not their cause, and is let off.
 */
record Losses(Step step, BiConsumer<JobEntry, Ending> end) {
  /** {@code lost} is false for a client that left of its own accord. */
  void takeBack(ClientEntry client, boolean lost) {
    List<OrderEntry> orders = List.copyOf(client.attempts.values());
    boolean wasGuessing = orders.stream().anyMatch(order -> order.unclaimed);
    OrderEntry culprit = lost && !wasGuessing ? client.alone : null;
    if (culprit != null && !culprit.isAttachedMain()) {
      convict(culprit, client, "It may be exiting the JVM or using up its memory.");
    }
    // Oldest first: an order that was made under another then goes with it, and is not rerun.
    for (OrderEntry order : orders) {
      boolean isCharged = lost && culprit == null && !order.unclaimed;
      if (isCharged && !wasGuessing) {
        order.ensureBlame().loseClient();
      }
      if (order.state == OrderState.RUNNING) {
        takeBack(order, lost);
      }
      if (isCharged && wasGuessing) {
        order.ensureBlame().clientsLostToGuesses++;
      }
    }
  }

  /** The client has gone, or is about to, and no other order can be the cause. */
  void convict(OrderEntry order, ClientEntry client, String how) {
    if (order.unclaimed) {
      takeBack(order, true);
      return;
    }
    Blame blame = order.ensureBlame();
    blame.loseClient();
    if (!order.isOverdue()) {
      new OrderGraph(step).requeue(order);
      return;
    }
    String reason =
        "Gave up on %s: the client running it was lost %s %s. %s"
            .formatted(
                order.spec.header().procedureName(),
                blame.clientsLost == 1 ? "once," : blame.clientsLost + " times, last",
                client.hello.name(),
                how);
    if (order == order.job.main) {
      end.accept(order.job, Ending.failed(reason));
    } else {
      blame.verdict = new Outcome.Failed(reason, null, null);
      new OrderGraph(step).finish(order, blame.verdict);
    }
  }

  private void takeBack(OrderEntry order, boolean lost) {
    if (order.isAttachedMain()) {
      end.accept(order.job, lost ? Ending.runLost() : Ending.cancelled());
    } else if (lost && order.unclaimed) {
      new OrderGraph(step).setAside(order);
    } else {
      new OrderGraph(step).requeue(order);
    }
  }
}
