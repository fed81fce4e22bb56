package dev.behest.client.orders;

import dev.behest.client.transfer.Gate;
import dev.behest.client.values.Opened;
import dev.behest.hook.Boxes;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Turns an order's inputs into its arguments, fetching what it has to. */
final class Inputs {
  private Inputs() {}

  static Opened open(LocalOrder order, @Nullable Object[] inputs) {
    List<@Nullable Object> bound = new ArrayList<>(inputs.length);
    boolean hasFiles = false;
    boolean mayFetch = false;
    for (Object input : inputs) {
      bound.add(Pending.bindingOf(input));
      if (bound.getLast() instanceof Encoded encoded) {
        hasFiles |= encoded.files != null;
        mayFetch |= encoded.inline() == null;
      }
    }
    if (!hasFiles && !mayFetch) {
      return decode(order, bound, _ -> Path::of);
    }
    boolean stagesFiles = hasFiles;
    Opened opened =
        Gate.asOrder(
            order.attempt.epoch,
            order::throwIfAbandoned,
            () -> decode(order, bound, stagesFiles ? stage(order, bound) : _ -> Path::of));
    order.openedAt = order.assigned == null ? 0 : System.nanoTime();
    return opened;
  }

  private static IntFunction<Function<String, Path>> stage(
      LocalOrder order, List<@Nullable Object> inputs) {
    order.job().hasRenamed = true;
    IntFunction<Function<String, Path>> paths = order.files().open(inputs);
    // A part may be decoded twice.
    Map<Integer, Function<String, Path>> staged = new HashMap<>();
    return input -> staged.computeIfAbsent(input, paths::apply);
  }

  private static Opened decode(
      LocalOrder order, List<@Nullable Object> inputs, IntFunction<Function<String, Path>> paths) {
    Job job = order.job();
    LinkedProcedure procedure = order.procedure();
    byte[] @Nullable [] parts = new byte[procedure.arity][];
    List<@Nullable Object> holes = new ArrayList<>();
    for (int i = 0; i < inputs.size(); i++) {
      Encoded encoded = inputs.get(i) instanceof Encoded it ? it : null;
      if (i < procedure.arity) {
        parts[i] = encoded == null ? null : encoded.bytes(job);
      } else if (encoded == null || !encoded.isOnlyFiles()) {
        holes.add(
            encoded == null
                ? inputs.get(i)
                : job.codec().decode(encoded.bytes(job), paths.apply(i)));
      }
    }
    boolean[] restored = order.restores ? procedure.marked : procedure.unmarked;
    Opened opened = job.codec().open(parts, holes.toArray(), restored, procedure.reading(), paths);
    @Nullable Object[] values = opened.values();
    for (int i = 0; i < values.length; i++) {
      if (parts[i] == null) {
        values[i] = inputs.get(i);
      } else if (opened.isConstant(i) && inputs.get(i) instanceof Encoded encoded) {
        order.constants = order.constants == null ? new IdentityHashMap<>(2) : order.constants;
        order.constants.put(values[i], encoded);
      }
      // It may come from a box that its producer never set.
      Boxes.requireFilled(values[i]);
    }
    return opened;
  }
}
