package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.client.files.FileException;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells the server how an assigned order has ended. */
final class Finishing {
  private static final long LEAST_TIMED_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
  private static final long COLD_NANOS = TimeUnit.SECONDS.toNanos(2);

  private Finishing() {}

  /** Tells placement how long an assigned order has run, unless it is tiny. */
  static void reportTime(LocalOrder order, long nanos) {
    if (order.assigned != null
        && (nanos >= LEAST_TIMED_NANOS || order.openedAt != 0)
        && !wasCold(order, nanos)) {
      order.job().outside.postSoon(new Took(new Report.Took(order.attempt.epoch, nanos)));
    }
  }

  /** Weaving its classes would make this client seem slow, and have it passed over. */
  private static boolean wasCold(LocalOrder order, long nanos) {
    return nanos < COLD_NANOS && order.procedure().ran.sum() <= order.job().slots.count();
  }

  private record Took(Report build) implements Outside.Outgoing {
    @Override
    public boolean isBrief() {
      return true;
    }
  }

  /** Posts the end of an assigned order, and then runs {@code next}. */
  static void report(LocalOrder order, Runnable next) {
    Outside outside = order.job().outside;
    if (Payloads.isBulky(order.binding())
        || (!order.otherOutputs.isEmpty()
            && order.otherOutputs.stream().anyMatch(Payloads::isBulky))) {
      // It has to be hashed, and perhaps sent, fetched or made again. The slot goes on meanwhile.
      outside.inBackground(
          () -> {
            Outcome outcome = outcome(order);
            boolean stays =
                outcome instanceof Outcome.Succeeded it
                    && it.outputs().stream()
                        .flatMap(Payload::stored)
                        .anyMatch(part -> part.holder() != null);
            Runnable keep = requireNonNullElse(order.keeping, () -> {});
            order.keeping = null;
            // Nothing that needs the outputs has to wait for a copy that only a crash would need.
            Runnable finish =
                () -> {
                  outside.post(() -> new Report.Finished(order.attempt.epoch, outcome));
                  next.run();
                };
            (stays ? List.of(finish, keep) : List.of(keep, finish)).forEach(Runnable::run);
          });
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
      return order.otherOutputs.isEmpty() && Payloads.isAtHand(order.binding());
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
            pinned.isPresent() && outputs.size() >= requireNonNull(staying).firstToStay(order)
                ? Payloads.asResult(output, job, pinned.getAsLong())
                : Payloads.inStore(output, job));
      }
      if (order.binding() instanceof Failure failure) {
        return failed(
            failure.exception(),
            order.restores && !outputs.isEmpty() ? outputs.getFirst() : null,
            job);
      }
      return new Outcome.Succeeded(outputs, order.effort);
    } catch (RuntimeException | Error e) {
      Object reason =
          e instanceof RefusedException || e instanceof FileException ? e.getMessage() : e;
      return new Outcome.Failed("Cannot send the outcome of the order: " + reason, null, null);
    }
  }

  private static Outcome failed(Throwable exception, @Nullable Payload changes, Job job) {
    String text = StackTraces.text(exception);
    try {
      return new Outcome.Failed(text, Payloads.inStore(exception, job), changes);
    } catch (RuntimeException cannotTravel) {
      return new Outcome.Failed(text, null, changes);
    }
  }
}
