package dev.behest.client.orders;

import dev.behest.protocol.trace.Effort;
import dev.behest.protocol.trace.Mark;
import org.jspecify.annotations.Nullable;

/** Sends an order on its way: to a slot, to the server, or straight to an earlier result. */
final class Starting {
  private Starting() {}

  /** Starts it once its inputs allow. */
  static void whenReady(LocalOrder order) {
    // The extra count keeps it from starting before all its inputs have been looked at.
    order.addMissing(1);
    for (Object input : order.inputs) {
      if (input instanceof Pending pending && !serverWillResolve(order, pending.output())) {
        order.addMissing(1);
        pending.output().listen(new InputListener(order));
      }
    }
    Output.fire(arrived(order));
  }

  /** In a process with no slots an order need not wait for an input that has been published. */
  private static boolean serverWillResolve(LocalOrder order, Output input) {
    return order.job().slots.isEmpty() && Wire.isPublished(input);
  }

  static void now(LocalOrder order, @Nullable Strand strand) {
    Output.fire(startOrReuse(order, strand));
  }

  /** Moves a guess that has been claimed up among the orders that are needed. */
  static void hurry(LocalOrder order) {
    if (!order.isClaimed()
        && order.isReady()
        && order.failedInput() == null
        && !order.job().slots.isEmpty()) {
      now(order, Strand.current());
    }
  }

  static boolean mayRunHere(LocalOrder order) {
    Job job = order.job();
    return !job.slots.isEmpty()
        && (order.assigned != null
            || (order.procedure().timeoutSeconds == 0
                && !order.mustTravel
                && !order.procedure().needs.arePlanned()
                && !(order.procedure().needs.device() && job.lacksDevice)));
  }

  // These three return the listeners for the caller to fire.

  private static Output.@Nullable Listener arrived(LocalOrder order) {
    if (!order.addMissing(-1)) {
      return null;
    }
    Failure failure = order.failedInput();
    if (failure == null) {
      return startOrReuse(order, Strand.current());
    }
    return order.claim() ? order.set(failure) : null;
  }

  private static Output.@Nullable Listener startOrReuse(LocalOrder order, @Nullable Strand strand) {
    Past earlier = order.parent == null ? null : order.parent.past;
    Past.Reused reused = earlier == null ? null : earlier.find(order);
    if (reused != null) {
      return order.claim() ? reuse(order, reused) : null;
    } else if (mayRunHere(order)) {
      order.job().slots.add(order, strand);
    } else if (order.claim()) {
      Wire.publish(order);
    }
    return null;
  }

  static Output.@Nullable Listener reuse(LocalOrder order, Past.Reused reused) {
    order.takeInputs();
    order.otherOutputs = reused.otherOutputs();
    order.procedure().made.decrement();
    order.job().recorder.count(new Mark.Hits(0, 1, 0, 0));
    // The earlier attempt may have recorded it.
    Timing.returned(order, reused.binding(), new Effort(0, 1, true));
    return order.set(reused.binding());
  }

  private static final class InputListener extends Output.Listener {
    private final LocalOrder order;

    InputListener(LocalOrder order) {
      this.order = order;
    }

    @Override
    Output.@Nullable Listener bound(@Nullable Object binding) {
      return arrived(order);
    }
  }
}
