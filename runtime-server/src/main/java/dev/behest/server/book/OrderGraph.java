package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Command;
import dev.behest.protocol.Input;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.UnreadyId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The life of orders during one step: publishing, binding and cancelling. Chains of orders can be
 * very long, so nothing here recurses.
 */
record OrderGraph(Step step) {
  private static final Outcome WITHDRAWN =
      new Outcome.Failed("An earlier call failed.", null, null);

  /** These only spare the store a row that it has. */
  private static final int MOST_REMEMBERED_VALUES = 10_000;

  void publish(OrderEntry under, OrderSpec spec) {
    OrderEntry order = new OrderEntry(under.job, spec, under, OrderState.WAITING, step.now);
    enter(order, under);
    order.job.settings = order.settings();
    for (Input input : spec.inputs()) {
      if (input instanceof UnreadyId id) {
        OrderEntry producer = requireNonNull(under.job.orders.get(id.order()), "unknown input");
        order.takeInputFrom(producer);
        Chains.offer(producer);
      } else {
        recordData(order.job, input);
      }
    }
    if (order.unreadyInputs > 0) {
      step.add(order.toRow());
    } else if (!resolve(order)) {
      bind(order, requireNonNull(order.outcome), OrderState.FAILED);
    }
  }

  /** Records an order that runs where it was made. */
  void note(OrderEntry under, Report.Noted noted) {
    OrderEntry order = under.job.orders.get(noted.order().id());
    if (order == null) {
      OrderSpec spec =
          new OrderSpec(noted.order(), 0, 1, Needs.NONE, false, 0, false, 0, null, List.of());
      order = new OrderEntry(under.job, spec, under, OrderState.RUNNING, step.now - noted.millis());
      order.client = under.client;
      order.attempts = 1;
      order.started = order.recorded;
      enter(order, under);
      step.add(order.toRow());
    }
    if (noted.state().hasEnded()) {
      order.failure = noted.failure();
      step.move(order, noted.state());
      forget(under, noted.order().id());
    }
  }

  void finish(OrderEntry order, Outcome outcome) {
    if (outcome instanceof Outcome.Succeeded && order.follower != null) {
      Chains.part(order.follower);
    }
    endAttempt(order, false);
    if (outcome instanceof Outcome.Succeeded && !order.unclaimed) {
      order.job.blames.remove(order.spec.id());
    }
    bind(
        order,
        outcome,
        outcome instanceof Outcome.Succeeded ? OrderState.FINISHED : OrderState.FAILED);
  }

  void withdraw(OrderEntry under, OrderId id) {
    OrderEntry order = under.job.orders.get(id);
    if (order != null && !order.state.hasEnded()) {
      endAttempt(order, true);
      bind(order, WITHDRAWN, OrderState.CANCELLED);
    }
  }

  void claim(OrderEntry under, OrderId id) {
    OrderEntry order = under.job.orders.get(id);
    if (order != null && order.unclaimed) {
      order.job.queueFor(order).remove(order);
      order.unclaimed = false;
      if (order.state == OrderState.READY) {
        order.job.queueFor(order).addLast(order);
      } else if (order.state == OrderState.RUNNING) {
        step.tell(requireNonNull(order.client), new Command.Confirm(order.epoch));
      } else if (order.state.hasEnded()) {
        wakeOwner(order);
      }
    }
  }

  /** A dropped guess is on record as cancelled, even if it had finished or failed. */
  void drop(OrderEntry under, OrderId id) {
    OrderEntry order = under.job.orders.get(id);
    if (order != null) {
      endAttempt(order, true);
      recordAsCancelled(order);
      dropFailuresBelow(order);
      forget(under, id);
    }
  }

  private void recordAsCancelled(OrderEntry order) {
    order.failure = null;
    order.state = OrderState.CANCELLED;
    order.ended = step.now;
    step.add(order.toRow());
  }

  private void dropFailuresBelow(OrderEntry guess) {
    if (guess.failedBelow != null) {
      guess.failedBelow.forEach(this::recordAsCancelled);
      guess.failedBelow = null;
    }
  }

  private static void tellGuessesOfFailure(OrderEntry failed) {
    for (OrderEntry guess = failed.guessAbove; guess != null; guess = guess.guessAbove) {
      if (guess.unclaimed) {
        if (guess.failedBelow == null) {
          guess.failedBelow = new ArrayList<>();
        }
        guess.failedBelow.add(failed);
      }
    }
  }

  void hear(OrderEntry under, Report.Heard heard) {
    OrderEntry order = under.job.orders.get(heard.order());
    if (order != null && order.spec.guess() == heard.guess()) {
      forget(under, heard.order());
    }
  }

  private void forget(OrderEntry under, OrderId id) {
    OrderEntry order = under.job.orders.remove(id);
    if (order != null) {
      under.removeMade(order);
      countAsHeard(order, under);
    }
  }

  private static void wakeOwner(OrderEntry order) {
    OrderEntry under = requireNonNull(order.madeUnder);
    ClientEntry owner = requireNonNull(under.client);
    owner.stir(under);
    owner.unheard++;
    order.isUnheard = true;
  }

  private static void countAsHeard(OrderEntry order, OrderEntry under) {
    if (order.isUnheard) {
      order.isUnheard = false;
      requireNonNull(under.client).unheard--;
    }
  }

  void requeue(OrderEntry order) {
    setAside(order);
    order.job.queueFor(order).addFirst(order);
  }

  /** The attempt does not count, and has left nothing for the next to ask for. */
  void takeBackUnstarted(OrderEntry order) {
    if (order.leader != null) {
      recall(order);
      return;
    }
    boolean ranBefore = order.ranBefore;
    order.attempts--;
    requeue(order);
    order.ranBefore = ranBefore;
  }

  /** Makes the order ready, but in no queue. A guess gets into one if it is claimed. */
  void setAside(OrderEntry order) {
    endAttempt(order, false);
    order.ranBefore = true;
    order.client = null;
    order.started = 0;
    step.move(order, OrderState.READY);
  }

  /** Ends the order's attempt, if it has one, and cancels all that was made under it. */
  void endAttempt(OrderEntry order, boolean tellClient) {
    releaseClient(order, tellClient);
    if (!order.mayBeWaiting()) {
      return;
    }
    Deque<OrderEntry> orphans = new ArrayDeque<>(order.takeMade());
    if (!tellClient) {
      // The client ended the attempt itself, so it has done with all that it was sent for it.
      orphans.forEach(orphan -> countAsHeard(orphan, order));
    }
    while (!orphans.isEmpty()) {
      OrderEntry orphan = orphans.removeFirst();
      order.job.orders.remove(orphan.spec.id());
      if (!orphan.state.hasEnded()) {
        releaseClient(orphan, true);
        step.move(orphan, OrderState.CANCELLED);
        orphans.addAll(orphan.takeMade());
      } else if (orphan.unclaimed && orphan.state == OrderState.FAILED) {
        recordAsCancelled(orphan);
      }
      if (orphan.unclaimed) {
        dropFailuresBelow(orphan);
      }
    }
  }

  /** Takes back a follower, and those behind it. None of them has started. */
  private void recall(@Nullable OrderEntry first) {
    for (OrderEntry order = first; order != null; order = order.follower) {
      releaseOne(order, true);
      order.attempts--;
      order.client = null;
      order.started = 0;
      step.move(order, OrderState.WAITING);
    }
  }

  private void releaseClient(OrderEntry order, boolean tellClient) {
    releaseOne(order, tellClient);
    recall(order.follower);
  }

  private void releaseOne(OrderEntry order, boolean tellClient) {
    if (order.epoch != OrderEntry.NO_EPOCH) {
      ClientEntry client = requireNonNull(order.client);
      Chains.part(order);
      if (!order.dependents.isEmpty()) {
        client.leaders.remove(order);
      }
      client.attempts.remove(order.epoch);
      client.unbook(order, step.now);
      client.shunningGuesses -= order.shunsGuesses() ? 1 : 0;
      client.jobs.merge(order.job, -1, Integer::sum);
      if (tellClient) {
        step.tell(client, new Command.Abandon(order.epoch));
      }
      if (client.alone == order) {
        // If it has simply ended, an owner on the same client is all that can run there next.
        OrderEntry under = order.madeUnder;
        client.alone = !tellClient && under != null && under.client == client ? under : null;
      }
      order.epoch = OrderEntry.NO_EPOCH;
    }
  }

  private void enter(OrderEntry order, OrderEntry under) {
    order.job.orders.put(order.spec.id(), order);
    under.addMade(order);
  }

  /** Binds an order's outputs, and those of every order that fails because it did. */
  private void bind(OrderEntry first, Outcome outcome, OrderState state) {
    first.outcome = outcome;
    Deque<OrderEntry> bound = new ArrayDeque<>(List.of(first));
    while (!bound.isEmpty()) {
      OrderEntry order = bound.removeFirst();
      announce(order, order == first ? state : OrderState.FAILED);
      for (OrderEntry dependent : order.dependents) {
        if (!dependent.state.hasEnded() && --dependent.unreadyInputs == 0 && !resolve(dependent)) {
          bound.addLast(dependent);
        }
      }
      order.dependents = List.of();
    }
  }

  private void announce(OrderEntry order, OrderState state) {
    Outcome outcome = requireNonNull(order.outcome);
    order.failure = outcome instanceof Outcome.Failed failed ? failed.text() : null;
    step.move(order, state);
    if (state == OrderState.FAILED) {
      tellGuessesOfFailure(order);
    }
    for (int i = 0; i < order.spec.outputs(); i++) {
      Input target =
          switch (outcome) {
            case Outcome.Succeeded succeeded -> succeeded.outputs().get(i);
            case Outcome.SameAs same -> same.input();
            case Outcome.Failed _ -> null;
          };
      if (target != null) {
        recordData(order.job, target);
      }
      step.add(new Row.Binding(order.position + i, i, target));
    }
    if (!order.unclaimed) {
      wakeOwner(order);
    }
    OrderEntry under = requireNonNull(order.madeUnder);
    step.tell(
        requireNonNull(under.client),
        new Command.Bound(under.epoch, order.spec.id(), order.spec.guess(), outcome));
  }

  /**
   * Makes an order whose inputs are all bound ready. If one of them failed, or the order has been
   * given up on, gives it its outcome instead and returns false.
   */
  private boolean resolve(OrderEntry order) {
    OrderSpec resolved = order.withBoundInputs();
    boolean hasFollowed = order.state == OrderState.RUNNING;
    if (resolved == null) {
      order.outcome = new Outcome.SameAs(order.failedInput());
    } else {
      order.resolve(resolved);
      order.outcome = order.blame == null ? null : order.blame.verdict;
    }
    order.producers = List.of();
    if (order.outcome == null && !hasFollowed) {
      step.move(order, OrderState.READY);
      order.job.queueFor(order).addLast(order);
    }
    return order.outcome == null;
  }

  private void recordData(JobEntry job, Input value) {
    if (job.data.size() > MOST_REMEMBERED_VALUES) {
      job.data.clear();
    }
    if (value instanceof Payload.Stored stored && job.data.add(stored.id())) {
      step.add(new Row.Data(job.spec.id(), stored));
    }
  }
}
