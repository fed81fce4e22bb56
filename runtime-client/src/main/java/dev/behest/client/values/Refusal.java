package dev.behest.client.values;

import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;

/** Why one object cannot travel. Whoever walks the graph adds where it was met. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  Refusal(String reason) {
    this(reason, null);
  }

  Refusal(String reason, @Nullable Throwable cause) {
    super(reason, cause, false, false);
  }

  static Refusal tooLarge() {
    return new Refusal("a value may take at most 2 GB. Split it among several orders.");
  }

  /** Wraps what the class's own code threw: a constructor, a hash code or a serial form. */
  static Refusal of(Throwable failure) {
    return switch (failure) {
      case Refusal refusal -> refusal;
      case OutOfMemoryError error -> throw error;
      case InvocationTargetException wrapper when wrapper.getCause() != null ->
          of(wrapper.getCause());
      default ->
          new Refusal("copying it threw " + failure + ". Pass the plain data in it.", failure);
    };
  }

  CannotTravelException at(String place, Class<?> type) {
    return new CannotTravelException(
        "%s (%s) cannot travel: %s".formatted(place, type.getTypeName(), getMessage()), getCause());
  }
}
