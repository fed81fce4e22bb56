package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.Data;
import dev.behest.client.values.Captured;
import dev.behest.client.values.Codec;
import dev.behest.client.values.Recall;
import dev.behest.hook.Boxes;
import dev.behest.hook.Unready;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns a call's arguments into an order's inputs, so that the caller is free to change them. */
final class Arguments {
  private Arguments() {}

  /** Whether the arguments are inputs just as they are, which is the fast path. */
  static boolean areImmutable(@Nullable Object[] arguments) {
    for (Object argument : arguments) {
      if (!Codec.isImmutable(argument)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Whether each {@code @Out} box is empty. One that holds something must keep it if the procedure
   * does not set it, so it cannot simply become unready.
   */
  static boolean outsAreEmpty(LinkedProcedure procedure, @Nullable Object[] arguments) {
    for (int index : procedure.outs) {
      if (!(arguments[index] instanceof Data<?> box && Boxes.content(box) == Boxes.Nothing.EMPTY)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Sets the order's inputs. An unready object arrives as a copy of its own, so it is waited for if
   * that would show: if it is passed twice, or if changes are to be copied back.
   */
  static void capture(LocalOrder order, @Nullable Object[] arguments, MethodScope scope) {
    LinkedProcedure procedure = order.procedure();
    boolean needsCopy = order.restores;
    for (int index : procedure.fileOuts) {
      arguments[index] = arguments[index] instanceof Pending path ? path.await() : arguments[index];
    }
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i] instanceof Pending pending) {
        arguments[i] = namesCallersFiles(pending) ? pending.await() : pending.current();
      }
      needsCopy |= !(arguments[i] instanceof Pending || Codec.isImmutable(arguments[i]));
    }
    if (needsCopy && passOnConstants(order, arguments)) {
      return;
    }
    boolean[] changed = order.restores ? procedure.marked : procedure.unmarked;
    Guesses guesses = requireNonNull(order.parent).guesses;
    Recall recall = guesses == null || !needsCopy ? null : guesses.recallFor(order, scope);
    Captured captured =
        needsCopy
            ? order.job().codec().capture(arguments, procedure.parameterNames, changed, recall)
            : null;
    List<Unready> holes = captured == null ? List.of() : captured.holes();
    @Nullable Object[] inputs = Arrays.copyOf(arguments, arguments.length + holes.size());
    for (int i = 0; i < holes.size(); i++) {
      inputs[arguments.length + i] = holes.get(i);
    }
    if ((captured != null && scope.changes().touchAll(captured))
        || makeReal(order.restores ? unreadyObjects(inputs) : repeated(unreadyObjects(inputs)))) {
      capture(order, arguments, scope);
      return;
    }
    order.inputs = captured == null ? inputs : freeze(order, inputs, captured, scope);
    order.originals = order.restores ? captured : null;
  }

  /** The caller may have changed those since, so such a result is taken as the paths that it is. */
  private static boolean namesCallersFiles(Pending argument) {
    return argument.isBound()
        && argument.output().binding() instanceof Encoded result
        && result.files != null
        && result.trees(argument.output().job()).stream()
            .anyMatch(tree -> tree.isCallers() || tree.source() != null);
  }

  /**
   * Puts each captured part in its argument's place, adds the files, and counts the bytes that are
   * new. A guess has no {@code scope}.
   */
  static @Nullable Object[] freeze(
      LocalOrder order, @Nullable Object[] inputs, Captured captured, @Nullable MethodScope scope) {
    LinkedProcedure procedure = order.procedure();
    for (int i = 0; i < procedure.arity; i++) {
      int parameter = i;
      byte[] part = captured.part(i);
      if (part != null) {
        inputs[i] =
            captured.wrap(
                i,
                () -> {
                  Encoded same = procedure.sameAsLast(parameter, part);
                  order.inputBytes += same != null ? 0 : part.length;
                  return same != null ? same : procedure.remember(parameter, part);
                });
      }
    }
    FileArguments files = FileArguments.of(order, captured, scope);
    order.fileArguments = files;
    return files == null ? inputs : files.addTo(inputs);
  }

  /** A recursion that hands its own unchanged table down need not encode it again at each call. */
  private static boolean passOnConstants(LocalOrder order, @Nullable Object[] arguments) {
    IdentityHashMap<Object, Encoded> constants = requireNonNull(order.parent).constants;
    if (constants == null || order.restores) {
      return false;
    }
    @Nullable Object[] inputs = arguments.clone();
    for (int i = 0; i < inputs.length; i++) {
      if (!Codec.isImmutable(inputs[i])) {
        Encoded encoded = constants.get(inputs[i]);
        // The same object twice must arrive as one.
        if (encoded == null || Arrays.stream(inputs).anyMatch(encoded::equals)) {
          return false;
        }
        inputs[i] = encoded;
      }
    }
    order.inputs = inputs;
    return true;
  }

  /** Waits for the outputs, and returns whether any is now an object that the program holds. */
  private static boolean makeReal(List<Output> outputs) {
    boolean any = false;
    for (Output output : outputs) {
      output.await();
      any |= !(output.current() instanceof Pending);
    }
    return any;
  }

  private static List<Output> unreadyObjects(@Nullable Object[] inputs) {
    List<Output> objects = new ArrayList<>();
    for (Object input : inputs) {
      if (input instanceof Pending pending
          && !pending.type().isPrimitive()
          && pending.current() instanceof Pending) {
        objects.add(pending.output());
      }
    }
    return objects;
  }

  private static List<Output> repeated(List<Output> outputs) {
    if (outputs.size() < 2) {
      return List.of();
    }
    Set<Output> seen = new HashSet<>();
    return outputs.stream().filter(output -> !seen.add(output)).toList();
  }
}
