package dev.behest.protocol;

import java.util.List;

/**
 * All that a client needs to run an order.
 *
 * @param depth how many orders it is nested in
 * @param attempts how many clients may be lost while they run it
 * @param restores whether its last output is what it changed in its arguments
 * @param inputs the arguments, then the unready values found inside them
 */
public record OrderSpec(
    OrderHeader header,
    int depth,
    int attempts,
    boolean restores,
    int outputs,
    List<Input> inputs) {
  public OrderId id() {
    return header.id();
  }

  public OrderSpec withInputs(List<Input> resolved) {
    return new OrderSpec(header, depth, attempts, restores, outputs, resolved);
  }
}
