package dev.behest.server.store;

import static java.util.Objects.requireNonNull;

import com.esotericsoftware.kryo.io.Output;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Records;
import dev.behest.server.book.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of {@code order_blocks}, whose format is part of the schema. Two rows for each short
 * order cost the server more than all the rest of its work on it.
 *
 * <pre>
 * order  = place id parent procedure site client attempts recorded started ended inputs outputs
 * parent = 0 | 1 id     0 if it is that of the order before
 * inputs = size bytes   as in InputsColumn, and so are outputs
 * </pre>
 *
 * An id is two little-endian longs. The rest are unsigned varints, but for the times, each of which
 * is a signed difference from the time before it. Names are numbers in {@code names}.
 */
final class OrderBlock {
  /** The bits in which the positions of one block can differ. */
  static final long PLACE = (1 << 10) - 1;

  record Entry(Records.Order order, List<Input> inputs, List<Input> outputs) {}

  private final Output out = new Output(256, -1);
  private long first = Long.MAX_VALUE;
  private long next;
  private @Nullable OrderId lastParent;
  private long lastTime;

  /** The order must have a parent and a client. */
  void add(Row.Order order, List<Input> outputs, Names names) throws SQLException {
    first = Math.min(first, order.position());
    next = Math.max(next, order.position() + Math.max(1, order.outputs()));
    OrderHeader header = order.header();
    out.writeVarLong(order.position() & PLACE, true);
    write(header.id());
    OrderId parent = requireNonNull(header.parent());
    out.writeBoolean(!parent.equals(lastParent));
    if (!parent.equals(lastParent)) {
      write(parent);
      lastParent = parent;
    }
    out.writeVarInt(names.numberOf(header.procedure()), true);
    out.writeVarInt(names.numberOf(header.site()), true);
    out.writeVarInt(names.numberOf(requireNonNull(order.client())), true);
    out.writeVarInt(order.attempts(), true);
    out.writeVarLong(order.recorded() - lastTime, false);
    out.writeVarLong(order.started() - order.recorded(), false);
    out.writeVarLong(order.ended() - order.started(), false);
    lastTime = order.ended();
    write(order.inputs());
    write(outputs);
  }

  void insert(Database database) throws SQLException {
    database.update("INSERT INTO order_blocks VALUES (?, ?, ?)", first, next, out.toBytes());
  }

  private void write(OrderId id) {
    out.writeLong(id.high());
    out.writeLong(id.low());
  }

  private void write(List<Input> values) {
    byte[] bytes = InputsColumn.write(values);
    out.writeVarInt(bytes.length, true);
    out.writeBytes(bytes);
  }

  static List<Entry> read(long first, byte[] bytes, JobId job, Map<Integer, String> names) {
    var in = new com.esotericsoftware.kryo.io.Input(bytes);
    List<Entry> entries = new ArrayList<>();
    OrderId parent = null;
    long ended = 0;
    while (!in.end()) {
      long position = (first & ~PLACE) + in.readVarLong(true);
      OrderId id = new OrderId(in.readLong(), in.readLong());
      parent = in.readBoolean() ? new OrderId(in.readLong(), in.readLong()) : parent;
      String procedure = requireNonNull(names.get(in.readVarInt(true)));
      String site = requireNonNull(names.get(in.readVarInt(true)));
      String client = names.get(in.readVarInt(true));
      int attempts = in.readVarInt(true);
      long recorded = ended + in.readVarLong(false);
      long started = recorded + in.readVarLong(false);
      ended = started + in.readVarLong(false);
      entries.add(
          new Entry(
              new Records.Order(
                  position,
                  id,
                  job,
                  parent,
                  procedure,
                  site,
                  OrderState.FINISHED,
                  client,
                  attempts,
                  recorded,
                  started,
                  ended,
                  null),
              InputsColumn.read(in.readBytes(in.readVarInt(true))),
              InputsColumn.read(in.readBytes(in.readVarInt(true)))));
    }
    return entries;
  }
}
