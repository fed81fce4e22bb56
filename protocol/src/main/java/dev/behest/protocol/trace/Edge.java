package dev.behest.protocol.trace;

import dev.behest.protocol.DataId;
import dev.behest.protocol.OrderId;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * Something that an order needs, or gives.
 *
 * @param producer the recorded order that must have ended first, or null for the caller's own value
 * @param value tells large values apart. For one that has travelled, it is the start of its data
 *     id.
 * @param bytes zero if only the producer's end is needed
 */
public record Edge(@Nullable OrderId producer, long value, long bytes) {
  public static Edge after(OrderId producer) {
    return new Edge(producer, 0, 0);
  }

  public static long valueOf(DataId id) {
    return HexFormat.fromHexDigitsToLong(id.hex(), 0, 16);
  }
}
