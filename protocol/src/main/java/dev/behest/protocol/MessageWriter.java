package dev.behest.protocol;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes one batch, for {@link MessageReader}. */
final class MessageWriter {
  private final Kryo kryo;
  private final Output out;
  private @Nullable OrderHeader lastHeader;

  MessageWriter(Kryo kryo, int count) {
    this.kryo = kryo;
    this.out = new Output(256 + 48 * count, -1);
  }

  byte[] writeAll(List<?> messages) {
    for (Object message : messages) {
      writeMessage(message);
    }
    return out.toBytes();
  }

  private void writeMessage(Object message) {
    switch (message) {
      case Report.Published published -> {
        begin(MessageCodec.PUBLISHED, published.epoch());
        write(published.order());
      }
      case Command.Assign assign -> {
        begin(MessageCodec.ASSIGN, assign.epoch());
        out.writeLong(assign.job().bits());
        write(assign.order());
        out.writeVarLong(assign.leader(), true);
      }
      case Report.Finished finished -> {
        begin(MessageCodec.FINISHED, finished.epoch());
        write(finished.outcome());
      }
      case Command.Bound bound -> {
        begin(MessageCodec.BOUND, bound.epoch());
        write(bound.order());
        out.writeVarLong(bound.guess(), true);
        write(bound.outcome());
      }
      case Report.Heard heard -> {
        begin(MessageCodec.HEARD, heard.epoch());
        write(heard.order());
        out.writeVarLong(heard.guess(), true);
      }
      case Report.Appetite appetite -> {
        begin(MessageCodec.APPETITE, appetite.need());
        out.writeVarLong(appetite.room(), true);
        out.writeVarInt(appetite.busySlots(), true);
        out.writeBoolean(appetite.onlyGuessing());
      }
      case Report.Counted counted -> {
        begin(MessageCodec.COUNTED, counted.job().bits());
        out.writeString(counted.procedure());
        out.writeVarLong(counted.made(), false);
        out.writeVarLong(counted.ran(), false);
      }
      default -> writeByKryo(message);
    }
  }

  private void begin(int tag, long first) {
    out.writeByte(tag);
    out.writeVarLong(first, true);
  }

  private void write(OrderSpec order) {
    write(order.header());
    out.writeVarInt(order.depth(), true);
    out.writeVarInt(order.attempts(), true);
    boolean hasNeeds = !order.needs().equals(Needs.NONE);
    out.writeBoolean(hasNeeds);
    if (hasNeeds) {
      kryo.writeObject(out, order.needs());
    }
    out.writeBoolean(order.restores());
    out.writeVarInt(order.outputs(), true);
    out.writeBoolean(order.hasPast());
    out.writeVarLong(order.guess(), true);
    out.writeBoolean(order.defaults() != null);
    if (order.defaults() != null) {
      kryo.writeObject(out, order.defaults());
    }
    write(order.inputs());
  }

  /** The orders of a loop differ only in their ids, so the rest is written once. */
  private void write(OrderHeader header) {
    boolean likeLast =
        lastHeader != null
            && lastHeader.procedure().equals(header.procedure())
            && lastHeader.site().equals(header.site())
            && Objects.equals(lastHeader.parent(), header.parent());
    out.writeBoolean(likeLast);
    write(header.id());
    if (!likeLast) {
      out.writeBoolean(header.parent() != null);
      if (header.parent() != null) {
        write(header.parent());
      }
      out.writeString(header.procedure());
      out.writeString(header.site());
      lastHeader = header;
    }
  }

  private void write(OrderId id) {
    out.writeLong(id.high());
    out.writeLong(id.low());
  }

  private void write(Outcome outcome) {
    if (outcome instanceof Outcome.Succeeded succeeded) {
      out.writeByte(MessageCodec.SUCCEEDED);
      write(succeeded.outputs());
      out.writeVarLong(succeeded.effort().nanos(), true);
      out.writeVarLong(succeeded.effort().orders(), true);
      out.writeBoolean(succeeded.effort().isRecorded());
    } else {
      writeByKryo(outcome);
    }
  }

  private void write(List<? extends Input> inputs) {
    out.writeVarInt(inputs.size(), true);
    for (Input input : inputs) {
      if (input instanceof Payload.Inline inline) {
        out.writeByte(MessageCodec.INLINE);
        out.writeVarInt(inline.bytes().length, true);
        out.writeBytes(inline.bytes());
      } else if (input instanceof UnreadyId id) {
        out.writeByte(MessageCodec.UNREADY);
        write(id.order());
        out.writeVarInt(id.output(), true);
      } else {
        writeByKryo(input);
      }
    }
  }

  private void writeByKryo(Object value) {
    out.writeByte(MessageCodec.BY_KRYO);
    kryo.writeClassAndObject(out, value);
  }
}
