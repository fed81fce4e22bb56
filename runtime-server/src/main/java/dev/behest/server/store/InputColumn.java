package dev.behest.server.store;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Input;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.UnreadyId;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** How an input is kept in an element of {@code orders.inputs}. This is part of the schema. */
final class InputColumn {
  private static final byte INLINE = 'V';
  private static final byte STORED = 'D';
  private static final byte UNREADY = 'U';

  private InputColumn() {}

  static byte[] write(Input input) {
    return switch (input) {
      case Payload.Inline inline ->
          ByteBuffer.allocate(1 + inline.bytes().length).put(INLINE).put(inline.bytes()).array();
      case Payload.Stored stored ->
          ByteBuffer.allocate(73)
              .put(STORED)
              .putLong(stored.size())
              .put(stored.id().hex().getBytes(US_ASCII))
              .array();
      case UnreadyId id ->
          ByteBuffer.allocate(21)
              .put(UNREADY)
              .putInt(id.output())
              .put(id.order().toBytes())
              .array();
    };
  }

  static Input read(byte[] bytes) {
    ByteBuffer head = ByteBuffer.wrap(bytes, 1, bytes.length - 1);
    return switch (bytes[0]) {
      case INLINE -> new Payload.Inline(Arrays.copyOfRange(bytes, 1, bytes.length));
      case STORED ->
          new Payload.Stored(new DataId(new String(bytes, 9, 64, US_ASCII)), head.getLong());
      case UNREADY ->
          new UnreadyId(OrderId.fromBytes(Arrays.copyOfRange(bytes, 5, 21)), head.getInt());
      default -> throw new IllegalArgumentException("Unknown kind of input: " + bytes[0]);
    };
  }
}
