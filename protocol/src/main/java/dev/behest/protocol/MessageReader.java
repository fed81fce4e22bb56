package dev.behest.protocol;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.Kryo;
import dev.behest.protocol.trace.Effort;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one batch, as {@link MessageWriter} wrote it. */
final class MessageReader {
  private final Kryo kryo;
  private final com.esotericsoftware.kryo.io.Input in;
  private @Nullable OrderHeader lastHeader;

  MessageReader(Kryo kryo, byte[] bytes) {
    this.kryo = kryo;
    this.in = new com.esotericsoftware.kryo.io.Input(bytes);
  }

  List<?> readAll() {
    List<Object> messages = new ArrayList<>();
    while (!in.end()) {
      messages.add(readMessage());
    }
    return messages;
  }

  private Object readMessage() {
    int tag = in.readByte();
    if (tag == MessageCodec.BY_KRYO) {
      return kryo.readClassAndObject(in);
    }
    long first = in.readVarLong(true);
    return switch (tag) {
      case MessageCodec.PUBLISHED -> new Report.Published(first, readOrder());
      case MessageCodec.ASSIGN ->
          new Command.Assign(new JobId(in.readLong()), first, readOrder(), in.readVarLong(true));
      case MessageCodec.FINISHED -> new Report.Finished(first, readOutcome());
      case MessageCodec.BOUND ->
          new Command.Bound(first, readId(), in.readVarLong(true), readOutcome());
      case MessageCodec.HEARD -> new Report.Heard(first, readId(), in.readVarLong(true));
      case MessageCodec.APPETITE ->
          new Report.Appetite(first, in.readVarLong(true), in.readVarInt(true), in.readBoolean());
      case MessageCodec.COUNTED ->
          new Report.Counted(
              new JobId(first), in.readString(), in.readVarLong(false), in.readVarLong(false));
      default -> throw new IllegalArgumentException("Unknown kind of message: " + tag);
    };
  }

  private OrderSpec readOrder() {
    return new OrderSpec(
        readHeader(),
        in.readVarInt(true),
        in.readVarInt(true),
        in.readBoolean() ? kryo.readObject(in, Needs.class) : Needs.NONE,
        in.readBoolean(),
        in.readVarInt(true),
        in.readBoolean(),
        in.readVarLong(true),
        in.readBoolean() ? kryo.readObject(in, JobSpec.Defaults.class) : null,
        readInputs(Input.class));
  }

  private OrderHeader readHeader() {
    if (in.readBoolean()) {
      OrderHeader last = requireNonNull(lastHeader);
      return new OrderHeader(readId(), last.parent(), last.procedure(), last.site());
    }
    lastHeader =
        new OrderHeader(
            readId(), in.readBoolean() ? readId() : null, in.readString(), in.readString());
    return lastHeader;
  }

  private OrderId readId() {
    return new OrderId(in.readLong(), in.readLong());
  }

  private Outcome readOutcome() {
    return in.readByte() == MessageCodec.SUCCEEDED
        ? new Outcome.Succeeded(
            readInputs(Payload.class),
            new Effort(in.readVarLong(true), in.readVarLong(true), in.readBoolean()))
        : (Outcome) kryo.readClassAndObject(in);
  }

  private <T extends Input> List<T> readInputs(Class<T> type) {
    int count = in.readVarInt(true);
    List<T> inputs = new ArrayList<>(Math.min(count, in.limit()));
    for (int i = 0; i < count; i++) {
      inputs.add(
          type.cast(
              switch (in.readByte()) {
                case MessageCodec.INLINE -> new Payload.Inline(in.readBytes(in.readVarInt(true)));
                case MessageCodec.UNREADY -> new UnreadyId(readId(), in.readVarInt(true));
                default -> kryo.readClassAndObject(in);
              }));
    }
    // The smallest list, since a server may hold millions.
    return count == 1 ? List.of(inputs.getFirst()) : inputs;
  }
}
