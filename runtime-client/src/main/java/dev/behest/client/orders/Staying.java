package dev.behest.client.orders;

import dev.behest.client.files.Tree;
import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.Payload;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the large outputs of an assigned order stay where they are, rather than go to the
 * data store. They do if they could be {@link Recipe made again}, just the same, and if the inputs
 * that must be kept for that are not many times their size. So a chain of such orders leaves a copy
 * in the store every few links, and no more than those have to run again.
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

  /** For a trace: whether they have stayed, or would if the order ran on another client. */
  static boolean isLikely(LocalOrder order, @Nullable Object result) {
    List<@Nullable Object> outputs = Keeping.outputsOf(order, result);
    return largeBytes(outputs) > 0
        && (order.published
            ? outputs.stream()
                .anyMatch(it -> it instanceof Encoded value && value.isAtAnotherClient())
            : order.job().isSafeToRepeat(order.procedure(), Set.of()));
  }

  /** The bytes that a recipe would keep alive, or none if the outputs must go to the store. */
  OptionalLong pinned(LocalOrder order) {
    long pinned = 0;
    for (Object input : inputs) {
      if (input instanceof Encoded encoded) {
        if (encoded.inline() == null && encoded.stored() == null) {
          return OptionalLong.empty();
        }
        pinned +=
            encoded.sizeWithFiles()
                + encoded
                    .parts()
                    .flatMap(part -> Stream.ofNullable(part.holder()))
                    .mapToLong(Payload.Holder::pinned)
                    .max()
                    .orElse(0);
      }
    }
    long bytes = largeBytes(Keeping.outputsOf(order, order.binding()));
    return bytes > 0
            && (pinned <= MOST_PINNED_A_BYTE * bytes || order.procedure().fileOuts.length > 0)
            && order.job().isSafeToRepeat(order.procedure(), classes)
        ? OptionalLong.of(pinned)
        : OptionalLong.empty();
  }

  /**
   * The first output that may stay. A caller may change its files once the order has settled, so of
   * an order that reads them only that can stay which is fetched before: what it writes there.
   */
  int firstToStay(LocalOrder order) {
    boolean readsCallers =
        Arrays.stream(inputs)
            .anyMatch(
                input ->
                    input instanceof Encoded encoded
                        && encoded.trees(order.job()).stream().anyMatch(Tree::isCallers));
    return readsCallers || order.procedure().fileOuts.length > 0 ? order.firstFileOutput() : 0;
  }

  private static long largeBytes(List<@Nullable Object> outputs) {
    return outputs.stream()
        .mapToLong(
            it ->
                it instanceof Encoded value && value.sizeWithFiles() >= Carrier.LEAST_TO_STAY
                    ? value.sizeWithFiles()
                    : 0)
        .sum();
  }
}
