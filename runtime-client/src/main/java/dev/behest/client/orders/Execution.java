package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.Data;
import dev.behest.client.values.Opened;
import dev.behest.hook.Boxes;
import dev.behest.hook.Unready;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a claimed order on the current thread, and binds its outputs. */
final class Execution {
  private Execution() {}

  static void run(LocalOrder order, Strand strand) {
    LocalOrder outer = strand.order;
    strand.flushConsole();
    strand.order = order;
    strand.nesting++;
    Object binding;
    try {
      binding = execute(order, strand);
    } catch (Throwable thrown) {
      // Of all the orders that an exception passes through, only the first is recorded.
      Failure passing =
          strand.lastRaised != null && strand.lastRaised.isOf(thrown) ? strand.lastRaised : null;
      if (passing == null && order.attempt.confirmed.isDone()) {
        Notes.record(order, 0);
      }
      order.forwardedTo = null;
      binding =
          (passing != null && passing.isFull() ? passing : Failure.of(thrown)).calledAt(order.site);
    }
    strand.flushConsole();
    strand.order = outer;
    strand.nesting--;
    Output next = order.forwardedTo;
    if (next == null) {
      Notes.end(order, binding);
      order.bind(binding);
    } else {
      order.follow(next);
    }
  }

  private static @Nullable Object execute(LocalOrder order, Strand strand) throws Throwable {
    order.throwIfAbandoned();
    if (order.guess != null && order.guess.order == order) {
      order.guess.begin();
    }
    Job job = order.job();
    LinkedProcedure procedure = order.procedure();
    if (job.spec.trace()) {
      Notes.record(order, 0);
    }
    if (strand.nesting == 1) {
      Thread.currentThread().setContextClassLoader(job.code().loader());
    }
    @Nullable Object[] arguments = order.takeInputs();
    Opened opened = Arguments.areImmutable(arguments) ? null : open(order, arguments);
    if (opened != null) {
      arguments = opened.values();
    }
    try {
      Object result = invoke(procedure, arguments, opened);
      if (order.futures != null) {
        order.futures.settle();
      }
      if (!order.restores && procedure.outs.length > 0) {
        order.otherOutputs = boxContents(order, arguments);
      }
      return Encoded.freeze(result, job, "the result of ", procedure.name);
    } finally {
      order.futures = null;
      order.constants = null;
      order.guesses = null;
      procedure.ran.increment();
      if (order.restores && opened != null) {
        order.otherOutputs = List.of(new Encoded(opened.changes()));
      }
    }
  }

  private static @Nullable Object invoke(
      LinkedProcedure procedure, @Nullable Object[] arguments, @Nullable Opened opened)
      throws Throwable {
    Object result;
    try {
      result = procedure.procedure.invoker().invoke(arguments);
    } catch (Exception thrown) {
      procedure.requireUnwritten(opened, thrown);
      throw thrown;
    }
    procedure.requireUnwritten(opened, null);
    return result;
  }

  /** Decodes the inputs into arguments. */
  private static Opened open(LocalOrder order, @Nullable Object[] inputs) {
    Job job = order.job();
    LinkedProcedure procedure = order.procedure();
    byte[] @Nullable [] parts = new byte[procedure.arity][];
    @Nullable Object[] holes = new Object[inputs.length - procedure.arity];
    for (int i = 0; i < inputs.length; i++) {
      Object input = Pending.bindingOf(inputs[i]);
      if (i >= procedure.arity) {
        holes[i - procedure.arity] = Encoded.thaw(input, job);
      } else if (input instanceof Encoded encoded) {
        parts[i] = encoded.bytes(job);
      }
    }
    boolean[] restored = order.restores ? procedure.marked : procedure.unmarked;
    Opened opened = job.codec().open(parts, holes, restored, procedure.reading());
    @Nullable Object[] values = opened.values();
    for (int i = 0; i < values.length; i++) {
      Object input = Pending.bindingOf(inputs[i]);
      if (parts[i] == null) {
        values[i] = input;
      } else if (opened.isConstant(i) && input instanceof Encoded encoded) {
        order.constants = order.constants == null ? new IdentityHashMap<>(2) : order.constants;
        order.constants.put(values[i], encoded);
      }
      // It may come from a box that its producer never set.
      Boxes.requireFilled(values[i]);
    }
    return opened;
  }

  private static List<@Nullable Object> boxContents(
      LocalOrder order, @Nullable Object[] arguments) {
    LinkedProcedure procedure = order.procedure();
    List<@Nullable Object> contents = new ArrayList<>();
    for (int index : procedure.outs) {
      Object content = Boxes.content((Data<?>) requireNonNull(arguments[index]));
      Object value = content instanceof Unready unready ? unready.await() : content;
      contents.add(Encoded.freeze(value, order.job(), "", procedure.parameterNames.get(index)));
    }
    return contents;
  }
}
