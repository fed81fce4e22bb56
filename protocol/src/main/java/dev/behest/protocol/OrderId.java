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

  /** The id of this order's call number {@code ordinal}, counted from 0. */
  public OrderId child(long ordinal) {
    byte[] path = ByteBuffer.allocate(24).putLong(high).putLong(low).putLong(ordinal).array();
    return fromBytes(DataId.newDigest().digest(path));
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
