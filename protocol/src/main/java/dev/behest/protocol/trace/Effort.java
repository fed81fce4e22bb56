package dev.behest.protocol.trace;

/**
 * What an order took, with all that it made. Its caller folds that in, unless it is recorded.
 *
 * @param orders includes itself
 */
public record Effort(long nanos, long orders, boolean isRecorded) {
  public static final Effort NONE = new Effort(0, 0, false);
}
