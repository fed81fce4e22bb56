package dev.behest.server.store;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Input;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.UnreadyId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** The format of {@code orders.inputs}, which is part of the schema: each input after a tag. */
public final class InputsColumn {
  private static final byte INLINE = 'V';
  private static final byte STORED = 'D';
  private static final byte UNREADY = 'U';
  private static final byte FILED = 'F';
  private static final int HASH_BYTES = 32;

  private InputsColumn() {}

  public static byte[] write(List<? extends Input> inputs) {
    int size = 0;
    for (Input input : inputs) {
      size += 1 + sizeOf(input);
    }
    ByteBuffer bytes = ByteBuffer.allocate(size);
    for (Input input : inputs) {
      switch (input) {
        case Payload.Inline inline ->
            bytes.put(INLINE).putShort((short) inline.bytes().length).put(inline.bytes());
        case Payload.Stored stored ->
            bytes
                .put(STORED)
                .put(HexFormat.of().parseHex(stored.id().hex()))
                .putLong(stored.size());
        case Payload.Filed filed -> {
          byte[] parts = write(partsOf(filed));
          bytes.put(FILED).putInt(parts.length).put(parts);
        }
        case UnreadyId id ->
            bytes
                .put(UNREADY)
                .putLong(id.order().high())
                .putLong(id.order().low())
                .putInt(id.output());
      }
    }
    return bytes.array();
  }

  private static int sizeOf(Input input) {
    return switch (input) {
      case Payload.Inline inline -> Short.BYTES + inline.bytes().length;
      case Payload.Stored _ -> HASH_BYTES + Long.BYTES;
      case Payload.Filed filed ->
          Integer.BYTES + partsOf(filed).stream().mapToInt(part -> 1 + sizeOf(part)).sum();
      case UnreadyId _ -> 2 * Long.BYTES + Integer.BYTES;
    };
  }

  public static List<Input> read(byte[] column) {
    List<Input> inputs = new ArrayList<>();
    for (ByteBuffer in = ByteBuffer.wrap(column); in.hasRemaining(); ) {
      inputs.add(
          switch (in.get()) {
            case INLINE -> new Payload.Inline(take(in, in.getShort()));
            case STORED ->
                new Payload.Stored(
                    new DataId(HexFormat.of().formatHex(take(in, HASH_BYTES))), in.getLong());
            case UNREADY -> new UnreadyId(new OrderId(in.getLong(), in.getLong()), in.getInt());
            case FILED -> filedOf(read(take(in, in.getInt())));
            default -> throw new IllegalArgumentException("Unknown kind of input");
          });
    }
    return inputs;
  }

  private static List<Payload> partsOf(Payload.Filed filed) {
    return Stream.concat(Stream.of(filed.value(), filed.listing()), filed.contents().stream())
        .toList();
  }

  private static Payload filedOf(List<Input> parts) {
    return new Payload.Filed(
        (Payload) parts.get(0),
        (Payload) parts.get(1),
        parts.stream().skip(2).map(Payload.Stored.class::cast).toList(),
        false);
  }

  private static byte[] take(ByteBuffer in, int length) {
    byte[] bytes = new byte[length];
    in.get(bytes);
    return bytes;
  }
}
