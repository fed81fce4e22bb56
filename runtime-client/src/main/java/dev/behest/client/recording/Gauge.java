package dev.behest.client.recording;

import java.util.Arrays;

/** Whether one procedure's orders are worth timing. Threads race on it, at no cost but a guess. */
public final class Gauge {
  private static final int DEPTHS = 64;
  private static final long UNKNOWN = Long.MAX_VALUE;

  /** Two full backlogs of calls. */
  private static final int MOST_CREDIT = 1 << 15;

  /** Enough for calls of 50 µs on end, and so a few parts in a thousand of their time. */
  private static final int CREDIT_A_SLOT = 5_000;

  /** By depth: the longest that one has lately taken, with all that it made. */
  private final long[] expected = new long[DEPTHS];

  private int credit = MOST_CREDIT;

  public Gauge() {
    forget();
  }

  /** Whether to time one more call. A flood of tiny ones uses the credit up. */
  public boolean admits(Recorder recorder) {
    return recorder.recordsAll || (credit > 0 && credit-- > 0);
  }

  /** To be called four times a second. */
  public void renew(int slots) {
    credit = (int) Math.min(MOST_CREDIT, credit + (long) CREDIT_A_SLOT * Math.max(1, slots));
  }

  /** Whether an order at that depth should have its own calls timed. */
  public boolean expectsLong(int depth, Recorder recorder) {
    return expected[Math.min(depth, DEPTHS - 1)] >= recorder.threshold();
  }

  public void took(int depth, long nanos) {
    int index = Math.min(depth, DEPTHS - 1);
    expected[index] = expected[index] == UNKNOWN ? nanos : Math.max(nanos, expected[index] / 2);
  }

  public void forget() {
    Arrays.fill(expected, UNKNOWN);
  }
}
