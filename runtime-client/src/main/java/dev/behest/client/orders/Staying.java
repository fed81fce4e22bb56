package dev.behest.client.orders;

import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the large outputs of an assigned order stay where they are, rather than go to the
 * server. They do if they could be {@link Recipe made again}, just the same, and if the inputs that
 * must be kept for that are not many times their size. So a chain of such orders leaves a copy on
 * the server every few links, and no more than those have to run again.
 */
final class Staying {
  private static final int MOST_PINNED_A_BYTE = 8;

  private final @Nullable Object[] inputs;
  private final Set<Class<?>> classes;

  private Staying(@Nullable Object[] inputs, Set<Class<?>> classes) {
    this.inputs = inputs;
    this.classes = classes;
  }

  /** To be called as the order ends. Returns null if the question will not arise. */
  static @Nullable Staying of(LocalOrder order, @Nullable Object result) {
    boolean mayArise =
        order.forwardedTo != null
            || ((result instanceof Encoded || !order.otherOutputs.isEmpty())
                && largeBytes(Keeping.outputsOf(order, result)) > 0);
    return mayArise
        ? new Staying(order.runningInputs, order.opened == null ? Set.of() : order.opened.classes())
        : null;
  }

  /** The bytes that a recipe would keep alive, or none if the outputs must go to the server. */
  OptionalLong pinned(LocalOrder order) {
    long pinned = 0;
    for (Object input : inputs) {
      Long weight = input instanceof Encoded encoded ? encoded.weight() : Long.valueOf(0);
      if (weight == null) {
        return OptionalLong.empty();
      }
      pinned += weight;
    }
    long bytes = largeBytes(Keeping.outputsOf(order, order.binding()));
    return bytes > 0
            && pinned <= MOST_PINNED_A_BYTE * bytes
            && order.job().isSafeToRepeat(order.procedure(), classes)
        ? OptionalLong.of(pinned)
        : OptionalLong.empty();
  }

  private static long largeBytes(List<@Nullable Object> outputs) {
    return outputs.stream()
        .mapToLong(
            it -> it instanceof Encoded value && value.isLargeEnoughToStay() ? value.size() : 0)
        .sum();
  }
}
