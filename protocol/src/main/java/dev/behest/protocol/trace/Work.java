package dev.behest.protocol.trace;

/**
 * What an order does between two waits, in nanoseconds.
 *
 * @param own on its own thread, without waiting or fetching
 * @param parallel the part of that in P portions on the slots
 * @param suited the part of that, in turn, which a device could have run
 * @param helped what other slots gave to those portions
 * @param onDevice the part of {@code own} in P portions on devices
 * @param folded the calls that were too short to record
 */
public record Work(
    long own, long parallel, long suited, long helped, long onDevice, Folded folded) {
  /**
   * Short calls, wherever they ran.
   *
   * @param stall how long their caller would wait for them, given slots for all
   * @param waits how many times it would
   */
  public record Folded(long calls, long nanos, long stall, long waits) {
    public static final Folded NONE = new Folded(0, 0, 0, 0);
  }

  public static Work serial(long nanos) {
    return new Work(nanos, 0, 0, 0, 0, Folded.NONE);
  }

  /** How long it takes however many clients there are. */
  public long span() {
    return own + folded.stall;
  }

  /** What a device could have taken over, on all slots together. */
  public long suitedWork() {
    return suited == 0 ? 0 : suited + Math.round((double) helped * suited / parallel);
  }

  /** On all slots together. */
  public long total() {
    return own + helped + folded.nanos;
  }
}
