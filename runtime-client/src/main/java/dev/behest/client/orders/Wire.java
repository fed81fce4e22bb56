package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.FileException;
import dev.behest.protocol.Command;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.UnreadyId;
import dev.behest.protocol.trace.Effort;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Orders, to and from their form in messages, and the outcomes of those that were published.
 *
 * <p>A published order is described only when its turn to be sent comes. An input that is unbound
 * then has not been reported as heard, so the server is sure to know its unready id.
 */
final class Wire {
  private Wire() {}

  /** Hands a claimed order to the server. */
  static void publish(LocalOrder order) {
    // Posted first, so that no order that names this one can be sent ahead of it.
    Keeping.markAncestors(order.parent);
    if (order.watch != null) {
      order.watch.announce();
    }
    Publication publication = new Publication(order);
    if (order.attempt.mayDelayPublishing()) {
      order.job().outside.postSoon(publication);
    } else {
      order.job().outside.post(publication);
    }
    order.published = true;
    order.attempt.unbound.incrementAndGet();
    order.listen(publication);
  }

  private static final class Publication extends Output.Listener implements Outside.Outgoing {
    private final LocalOrder order;

    Publication(LocalOrder order) {
      this.order = order;
    }

    @Override
    Output.@Nullable Listener bound(@Nullable Object binding) {
      order.attempt.unbound.decrementAndGet();
      return null;
    }

    @Override
    public @Nullable Report build() {
      return describe(order);
    }

    @Override
    public boolean isBrief() {
      for (Object input : order.inputs) {
        // One that is unbound will be bound to a number, or to what the server sends.
        if (!(input instanceof Pending pending && !pending.isBound())
            && !Payloads.isAtHand(Pending.bindingOf(input))) {
          return false;
        }
      }
      return true;
    }
  }

  /**
   * The order is forgotten only when the report's turn comes. Otherwise {@link #forgetDropped},
   * posted earlier, could miss it, and the server would take the next of that id for it.
   */
  private record Hearing(LocalOrder order) implements Outside.Outgoing {
    @Override
    public Report build() {
      order.attempt.published.remove(order.id(), order);
      return new Report.Heard(order.attempt.epoch, order.id(), order.guessNumber);
    }

    @Override
    public boolean isBrief() {
      return true;
    }
  }

  /** For a server that has forgotten the attempt's orders. Some may have finished meanwhile. */
  static List<Report> publishAgain(Attempt attempt) {
    Map<LocalOrder, Past> pasts = new HashMap<>();
    List<Report> reports = new ArrayList<>();
    List<LocalOrder> orders = new ArrayList<>(attempt.published.values());
    orders.sort(Comparator.comparingLong(order -> order.publication));
    for (LocalOrder order : orders) {
      if (order.isBound()) {
        continue;
      }
      attempt.published.remove(order.id());
      Past.Reused reused =
          order.failedInput() != null
              ? null
              : pasts.computeIfAbsent(requireNonNull(order.parent), Past::new).find(order);
      if (reused != null) {
        Output.fire(Starting.reuse(order, reused));
      } else {
        Report again = describe(order);
        if (again != null) {
          reports.add(again);
        }
      }
    }
    return reports;
  }

  static void withdraw(LocalOrder order) {
    order.job().outside.post(() -> new Report.Withdrawn(order.attempt.epoch, order.id()));
  }

  /**
   * Cancels the published orders of guesses that have been dropped, ahead of any with their ids.
   */
  static void forgetDropped(Attempt attempt) {
    attempt.job.outside.post(
        () -> {
          List<OrderId> ids = new ArrayList<>();
          for (LocalOrder order : List.copyOf(attempt.published.values())) {
            if (order.guess != null && order.guess.isDropped()) {
              attempt.published.remove(order.id());
              ids.add(order.id());
              order.bind(Failure.of(new Attempt.Abandoned()));
            }
          }
          return ids.isEmpty() ? null : new Report.Dropped(attempt.epoch, ids);
        });
  }

  /** Whether the server can resolve the output, because its order has been published. */
  static boolean isPublished(Output output) {
    return (output instanceof Derived.Out out ? out.order : output) instanceof LocalOrder order
        && order.published;
  }

  private static @Nullable Report describe(LocalOrder order) {
    Attempt attempt = order.attempt;
    try {
      order.throwIfAbandoned();
      List<Input> inputs = new ArrayList<>(order.inputs.length);
      for (Object input : order.inputs) {
        Output producer = input instanceof Pending pending ? pending.output() : null;
        if (producer != null && !producer.isBound()) {
          inputs.add(unreadyId(producer));
        } else if (producer != null && producer.binding() instanceof Failure failure) {
          order.bind(failure);
          return null;
        } else {
          inputs.add(argument(Pending.bindingOf(input), order));
        }
      }
      order.publication = ++attempt.publications;
      order.guessNumber = 0;
      if (!order.isNeeded()) {
        order.guessNumber = order.publication;
        Guess.whenClaimed(order.guess, () -> reportClaim(order));
      }
      attempt.published.put(order.id(), order);
      if (attempt.isOver()) {
        throw new Attempt.Abandoned();
      }
      LinkedProcedure procedure = order.procedure();
      JobSpec.Defaults defaults = attempt.defaults();
      int outputs = order.firstFileOutput() + procedure.fileOuts.length;
      return new Report.Published(
          attempt.epoch,
          new OrderSpec(
              order.header(),
              order.depth,
              procedure.procedure.attempts(),
              procedure.needs,
              order.restores,
              outputs,
              order.hasPast,
              order.guessNumber,
              defaults.equals(attempt.job.spec.settings().defaults()) ? null : defaults,
              inputs));
    } catch (RuntimeException | Error e) {
      order.bind(Failure.of(e).calledAt(order.site));
      return null;
    }
  }

  /** If one of the caller's files changes before it has been fetched, the order fails here. */
  private static Payload argument(@Nullable Object frozen, LocalOrder order) {
    if (frozen instanceof Encoded encoded && encoded.files != null) {
      WeakReference<LocalOrder> reader = new WeakReference<>(order);
      encoded.files.contents.forEach(
          content -> content.whenChanged(change -> fail(reader.get(), change)));
    }
    return Payloads.asArgument(frozen, order.job());
  }

  private static void fail(@Nullable LocalOrder order, FileException change) {
    if (order != null && !order.isBound()) {
      order.bind(
          Failure.of(new FileException(String.valueOf(change.getMessage()))).calledAt(order.site));
      withdraw(order);
    }
  }

  private static void reportClaim(LocalOrder order) {
    Attempt attempt = order.attempt;
    var _ =
        attempt.confirmed.thenRun(
            () ->
                attempt.job.outside.post(
                    () -> order.isBound() ? null : new Report.Claimed(attempt.epoch, order.id())));
  }

  private static UnreadyId unreadyId(Output output) {
    return output instanceof Derived.Out out
        ? new UnreadyId(out.order.id(), out.index)
        : new UnreadyId(((LocalOrder) output).id(), 0);
  }

  /** Binds an order that this client published. */
  static void bind(Attempt attempt, Command.Bound bound) {
    LocalOrder order = attempt.published.get(bound.order());
    if (order == null || order.guessNumber != bound.guess()) {
      return;
    }
    switch (bound.outcome()) {
      case Outcome.Succeeded succeeded -> {
        @Nullable Object[] inputs = order.takeInputs();
        List<Payload> outputs = succeeded.outputs();
        if (outputs.size() > 1) {
          List<@Nullable Object> others = new ArrayList<>();
          for (int i = 1; i < outputs.size(); i++) {
            others.add(output(order, inputs, outputs, i));
          }
          order.otherOutputs = others;
        }
        if (order.procedure().fileOuts.length > 0) {
          attempt.job.prefetcher.outputsOf(
              order, outputs.subList(order.firstFileOutput(), outputs.size()));
        }
        Encoded result = output(order, inputs, outputs, 0);
        Timing.returned(order, result, succeeded.effort());
        order.bind(result);
      }
      case Outcome.Failed failed -> {
        if (failed.changes() != null) {
          order.otherOutputs = List.of(new Encoded(failed.changes()));
        }
        // Recorded, unless it never ran.
        order.takeInputs();
        Timing.returned(order, null, new Effort(0, 1, failed.exception() != null));
        order.bind(Failure.of(failed, attempt.job).calledAt(order.site));
      }
      case Outcome.SameAs _ -> order.bind(requireNonNull(order.failedInput()));
    }
    // The server keeps a guess in mind until then, to record it as cancelled if it is dropped.
    Guess.whenClaimed(
        order.isGuess() ? order.guess : null,
        () -> attempt.job.outside.postSoon(new Hearing(order)));
  }

  private static Encoded output(
      LocalOrder order, @Nullable Object[] inputs, List<Payload> outputs, int index) {
    Encoded output = new Encoded(outputs.get(index));
    if (output.isAtAnotherClient()) {
      output.recipe = new Recipe(order, inputs, index);
    }
    return output;
  }

  /** Leaves null where the order takes an output of its leader. */
  static @Nullable Object[] frozenInputs(OrderSpec assigned) {
    @Nullable Object[] inputs = new Object[assigned.inputs().size()];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = assigned.inputs().get(i) instanceof Payload value ? new Encoded(value) : null;
    }
    return inputs;
  }
}
