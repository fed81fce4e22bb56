package dev.behest.protocol;

/**
 * Names an output of an order. Output 0 is the result. The client that made the order owns its ids:
 * it is told their bindings, and the server remembers them until it says that it has heard.
 */
public record UnreadyId(OrderId order, int output) implements Input {
  @Override
  public String toString() {
    return order + "." + output;
  }
}
