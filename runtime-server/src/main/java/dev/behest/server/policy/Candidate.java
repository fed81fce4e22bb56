package dev.behest.server.policy;

import dev.behest.protocol.Traits;

/**
 * A client, as it would be for one order.
 *
 * @param traits its site is never null
 * @param isFree whether a slot is idle
 * @param pendingOrders those that it has and has not ended, as far as policies placed them
 * @param pendingBytes what it has yet to fetch for those
 * @param missingBytes what it would have to fetch for this one
 */
public record Candidate(
    String name,
    Traits traits,
    int slots,
    boolean hasDevice,
    boolean isFree,
    int pendingOrders,
    long pendingBytes,
    long missingBytes,
    Seconds seconds) {
  /**
   * Estimates, from measured client speeds, link speeds and procedure times.
   *
   * @param queue until a slot is free
   * @param input from then until the inputs are there, behind what its link has to carry first
   * @param transfer for which the inputs would take up the link
   */
  public record Seconds(double queue, double input, double run, double output, double transfer) {
    public double finish() {
      return queue + input + run + output;
    }
  }
}
