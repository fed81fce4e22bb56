package dev.behest.server.book;

import dev.behest.protocol.Ending;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * What becomes of the orders of a client that has gone.
 *
 * <p>Any of them may have killed it, so each is charged an attempt. But an order fails only for a
 * loss that can have been no other's doing, and its last attempt runs alone to make that so. Being
 * a client's only order is not enough: the client may have died before it was given the order. An
 * order that gets somewhere between losses is evidently not their cause, and is let off.
 */
record Losses(Step step, BiConsumer<JobEntry, Ending> end) {
  /** {@code lost} is false for a client that left of its own accord. */
  void takeBack(ClientEntry client, boolean lost) {
    List<OrderEntry> orders = List.copyOf(client.attempts.values());
    boolean wasGuessing = orders.stream().anyMatch(order -> order.unclaimed);
    OrderEntry alone = client.alone;
    // Oldest first: an order that was made under another then goes with it, and is not rerun.
    for (OrderEntry order : orders) {
      if (order.state != OrderState.RUNNING) {
        continue;
      }
      if (order == order.job.main && order.job.isAttached) {
        end.accept(order.job, lost ? Ending.runLost() : Ending.cancelled());
      } else if (lost && wasGuessing && !order.unclaimed) {
        new OrderGraph(step).requeue(order);
        order.clientsLostToGuesses++;
      } else if (!lost || (alone != null && order != alone && !alone.descendsFrom(order))) {
        new OrderGraph(step).requeue(order);
      } else {
        charge(order, client, order == alone, "It may be exiting the JVM or using up its memory.");
      }
    }
  }

  /** The client is about to go, and knows that this order is why. */
  void crashed(OrderEntry order, ClientEntry client, String how) {
    OrderId id = order.spec.id();
    if (!order.unclaimed) {
      int earlier = order.job.crashes.merge(id, 1, Integer::sum) - 1;
      order.clientsLost = Math.max(order.clientsLost, earlier);
    }
    charge(order, client, true, how);
    if (order.outcome != null) {
      order.job.givenUp.put(id, order.outcome);
    }
  }

  /** {@code isSure} says that no other order can be to blame. */
  private void charge(OrderEntry order, ClientEntry client, boolean isSure, String how) {
    OrderGraph graph = new OrderGraph(step);
    if (order.unclaimed) {
      graph.setAside(order);
      return;
    }
    order.loseClient();
    if (!order.isOverdue() || !isSure) {
      graph.requeue(order);
    } else {
      String reason =
          "Gave up on %s: the client running it was lost %d times, last %s. %s"
              .formatted(
                  order.spec.header().procedureName(), order.clientsLost, client.hello.name(), how);
      if (order == order.job.main) {
        end.accept(order.job, Ending.failed(reason));
      } else {
        graph.finish(order, new Outcome.Failed(reason, null, null));
      }
    }
  }
}
