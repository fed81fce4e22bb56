package dev.behest.protocol;

import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/**
 * Names an order by its place in the job's call tree, so that it is the same on every client and in
 * every attempt.
 */
public record OrderId(long high, long low) implements Serializable {
  public static OrderId root(JobId job) {
    return new OrderId(0, job.bits()).child(-1);
  }

  /**
   * The id of this order's call number {@code ordinal}, counted from 0. It is four Feistel rounds
   * keyed by the ordinal: ids need to be evenly spread, not secret, and SHA-256 cost too much.
   */
  public OrderId child(long ordinal) {
    long left = high;
    long right = low;
    for (int round = 1; round <= 4; round++) {
      long mixed = left ^ mix(right + mix(4 * ordinal + round));
      left = right;
      right = mixed;
    }
    return new OrderId(left, right);
  }

  /** The SplitMix64 step. */
  private static long mix(long value) {
    long bits = value * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  public static OrderId fromBytes(byte[] bytes) {
    ByteBuffer buffer = ByteBuffer.wrap(bytes);
    return new OrderId(buffer.getLong(), buffer.getLong());
  }

  public byte[] toBytes() {
    return ByteBuffer.allocate(16).putLong(high).putLong(low).array();
  }

  @Override
  public String toString() {
    return HexFormat.of().formatHex(toBytes());
  }
}
