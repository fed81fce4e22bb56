package dev.behest.client.orders;

import dev.behest.client.scout.Planner;
import dev.behest.client.scout.Scout;
import dev.behest.client.values.Captured;
import dev.behest.client.values.Codec;
import dev.behest.client.values.Recall;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the arguments that a scout expects into a guess's inputs, and compares the real ones. */
final class GuessedArguments {
  private GuessedArguments() {}

  /** Returns false if the call cannot be made early. */
  static boolean capture(LocalOrder order, Planner.Call call, Scout.Post post, Recall recall) {
    LinkedProcedure procedure = order.procedure();
    @Nullable Object[] inputs = call.arguments();
    if (inputs == null || procedure.outs.length + procedure.fileOuts.length > 0) {
      return false;
    }
    Job job = order.job();
    Set<Class<?>> classes = new HashSet<>();
    try {
      for (int i = 0; i < inputs.length; i++) {
        Object value = inputs[i];
        if (value instanceof Planner.Promise promise) {
          Pending result = (Pending) promise.handle();
          if (procedure.hasInOut && !result.type().isPrimitive()) {
            return false;
          }
          inputs[i] = result;
        } else if (value != null
            && Codec.isImmutable(value)
            && !value.getClass().getModule().isNamed()) {
          job.codec()
              .capture(new Object[] {new Object[] {value}}, List.of(""), new boolean[1])
              .classes()
              .forEach(classes::add);
        }
      }
      order.restores = procedure.hasInOut;
      Captured captured =
          job.codec()
              .capture(
                  inputs,
                  procedure.parameterNames,
                  order.restores ? procedure.marked : procedure.unmarked,
                  recall);
      captured.classes().forEach(classes::add);
      if (!captured.holes().isEmpty()
          || !job.runAhead().mayStartEarly(call.procedure(), classes, post)) {
        return false;
      }
      order.inputs = Arguments.freeze(order, inputs, captured, null);
      return true;
    } catch (RuntimeException notKnownOrCannotTravel) {
      return false;
    }
  }

  /** Whether the order would be given just what the guess was. */
  static boolean match(LocalOrder order, @Nullable Object[] guessed) {
    boolean same = order.inputs.length == guessed.length;
    for (int i = 0; same && i < guessed.length; i++) {
      same = isSame(order.inputs[i], guessed[i], order.job());
    }
    return same;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(@Nullable Object real, @Nullable Object guessed, Job job) {
    if (real instanceof Pending a && guessed instanceof Pending b && sourceOf(a) == sourceOf(b)) {
      return true;
    } else if (isUnbound(real) || isUnbound(guessed)) {
      return false;
    }
    Object a = Pending.bindingOf(real);
    Object b = Pending.bindingOf(guessed);
    if (a instanceof Failure || b instanceof Failure) {
      return false;
    }
    Attachments files = a instanceof Encoded encoded ? encoded.files : null;
    Attachments others = b instanceof Encoded encoded ? encoded.files : null;
    if ((files == null || others == null) ? files != others : !files.areSurelySameAs(others, job)) {
      return false;
    }
    // A record's equals is the program's own, and may pass over a field.
    return a == b || Codec.isSameScalar(a, b) || Arrays.equals(bytesOf(a, job), bytesOf(b, job));
  }

  private static Output sourceOf(Pending pending) {
    return pending.output() instanceof LocalOrder order && order.servedBy != null
        ? order.servedBy
        : pending.output();
  }

  private static boolean isUnbound(@Nullable Object input) {
    return input instanceof Pending pending && !pending.isBound();
  }

  private static byte[] bytesOf(@Nullable Object frozen, Job job) {
    return frozen instanceof Encoded encoded
        ? encoded.bytes(job)
        : job.codec().encode(frozen, "an argument");
  }
}
