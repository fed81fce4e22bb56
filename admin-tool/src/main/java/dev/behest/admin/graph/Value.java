package dev.behest.admin.graph;

import dev.behest.client.transfer.Carrier;
import dev.behest.protocol.Payload;

/**
 * Some data, or with no bytes just the fact that an order has ended.
 *
 * @param number tells it from the graph's other values
 * @param source the order that has it first
 * @param isOutput whether that has it only when it ends, or else by the time that it passes it on
 * @param transferNanos the longest that it took to reach a client, or zero if it never travelled
 */
public record Value(int number, Vertex source, boolean isOutput, long bytes, long transferNanos) {
  /** Whether it is fetched, and does not travel inside a message. */
  public boolean isLarge() {
    return bytes > Payload.INLINE_LIMIT;
  }

  /** Whether it goes to the store before any order can have it, and is fetched from there. */
  public boolean goesToStore() {
    return isLarge() && (bytes < Carrier.LEAST_TO_STAY || (isOutput && !source.outputsStay()));
  }
}
