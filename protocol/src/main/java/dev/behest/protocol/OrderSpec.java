package dev.behest.protocol;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a client needs to run an order.
 *
 * @param depth how many orders it is nested in
 * @param attempts how many clients may be lost while they run it
 * @param restores whether its last output is what it changed in its arguments
 * @param hasPast whether something may be {@link Kept kept} below it, from an earlier attempt
 * @param guess zero if the program surely makes this call. Otherwise a number that tells the order
 *     from others that its maker publishes under the same id, after dropping this one.
 * @param defaults null unless the program has changed them since the job began
 * @param inputs the arguments, then the unready values found inside them, then the files that they
 *     name
 */
public record OrderSpec(
    OrderHeader header,
    int depth,
    int attempts,
    Needs needs,
    boolean restores,
    int outputs,
    boolean hasPast,
    long guess,
    JobSpec.@Nullable Defaults defaults,
    List<Input> inputs) {
  public OrderId id() {
    return header.id();
  }

  public OrderSpec withInputs(List<Input> resolved) {
    return new OrderSpec(
        header, depth, attempts, needs, restores, outputs, hasPast, guess, defaults, resolved);
  }

  public boolean isGuess() {
    return guess != 0;
  }

  /** As it stands when it is assigned. */
  public OrderSpec asOf(boolean ranBefore, boolean unclaimed) {
    return new OrderSpec(
        header,
        depth,
        attempts,
        needs,
        restores,
        outputs,
        hasPast || ranBefore,
        unclaimed ? guess : 0,
        defaults,
        inputs);
  }
}
