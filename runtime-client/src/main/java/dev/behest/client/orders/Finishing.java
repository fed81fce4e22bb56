package dev.behest.client.orders;

import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Tells the server how an assigned order has ended. */
final class Finishing {
  private Finishing() {}

  /** Posts the end of an assigned order, and then runs {@code next}. */
  static void report(LocalOrder order, Runnable next) {
    Outside outside = order.job().outside;
    if (order.binding() instanceof Encoded result && result.isAtAnotherClient()) {
      // It may have to be fetched, and even made again, which the sending thread cannot wait for.
      Runnable report =
          () -> {
            Outcome outcome = outcome(order);
            outside.post(() -> new Report.Finished(order.attempt.epoch, outcome));
            next.run();
          };
      Thread.ofPlatform().name("behest-finish").daemon().start(report);
      return;
    } else if (order.job().slots.areQuick()) {
      // A slot that falls idle sends it at once.
      outside.postSoon(new Finish(order));
    } else {
      outside.post(new Finish(order));
    }
    next.run();
  }

  private record Finish(LocalOrder order) implements Outside.Outgoing {
    @Override
    public Report build() {
      return new Report.Finished(order.attempt.epoch, outcome(order));
    }

    @Override
    public boolean isBrief() {
      return order.otherOutputs.isEmpty() && Encoded.isAtHand(order.binding());
    }
  }

  /** The outcome of an assigned order that is bound. */
  private static Outcome outcome(LocalOrder order) {
    Job job = order.job();
    Staying staying = order.staying;
    order.staying = null;
    try {
      boolean hasFailed = order.binding() instanceof Failure;
      OptionalLong pinned =
          staying == null || hasFailed ? OptionalLong.empty() : staying.pinned(order);
      List<Payload> outputs = new ArrayList<>();
      for (Object output :
          hasFailed ? order.otherOutputs : Keeping.outputsOf(order, order.binding())) {
        outputs.add(
            pinned.isPresent()
                ? Encoded.toResult(output, job, pinned.getAsLong())
                : Encoded.toPayload(output, job));
      }
      if (order.binding() instanceof Failure failure) {
        return failed(
            failure.exception(),
            order.restores && !outputs.isEmpty() ? outputs.getFirst() : null,
            job);
      }
      return new Outcome.Succeeded(outputs);
    } catch (RuntimeException | Error e) {
      Object reason = e instanceof RefusedException ? e.getMessage() : e;
      return new Outcome.Failed("Cannot send the outcome of the order: " + reason, null, null);
    }
  }

  private static Outcome failed(Throwable exception, @Nullable Payload changes, Job job) {
    String text = StackTraces.text(exception);
    try {
      return new Outcome.Failed(text, Encoded.toPayload(exception, job), changes);
    } catch (RuntimeException cannotTravel) {
      return new Outcome.Failed(text, null, changes);
    }
  }
}
