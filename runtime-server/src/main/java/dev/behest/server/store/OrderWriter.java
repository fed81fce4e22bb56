package dev.behest.server.store;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Input;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.Payload;
import dev.behest.protocol.UnreadyId;
import dev.behest.server.book.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Writes orders and their bindings, most of them only once. Of an order's changes only the last is
 * written, and one that has not ended is held back a moment, by when a short one has finished and
 * can go into a block.
 */
final class OrderWriter {
  private static final long HOLD_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** A row written early is written twice, which in a flood would only make more of them late. */
  private static final int FLOOD = 1_000;

  private static final long HOLD_NANOS_IN_A_FLOOD = TimeUnit.SECONDS.toNanos(30);
  private static final int MOST_HELD = 150_000;

  private static final class Change {
    final boolean isNew;
    final long since;
    Row.Order latest;

    Change(Row.Order first, long since) {
      this.isNew = first.isNew();
      this.since = since;
      this.latest = first;
    }
  }

  private final Database database;
  private final Inserter inserter;
  private final PreparedStatement update;
  private final Inserter bindings;
  private final Names names;

  /** By position, oldest first. */
  private final Map<Long, Change> unended = new LinkedHashMap<>();

  private final Map<Long, OrderBlock> blocks = new HashMap<>();
  private final List<Input> outputs = new ArrayList<>();

  /** The order for a block whose {@link #outputs} are coming in. */
  private Row.@Nullable Order finished;

  private long groupStart;

  OrderWriter(Database database) throws SQLException {
    this.database = database;
    inserter = new Inserter(database, "orders", 14);
    update =
        database
            .connection()
            .prepareStatement(
                """
            UPDATE orders SET state = ?, client = ?, attempts = ?, started = ?, ended = ?, failure = ?
            WHERE position = ?""");
    bindings = new Inserter(database, "unready_ids", 7);
    names = new Names(database);
  }

  void beginGroup() {
    groupStart = System.nanoTime();
  }

  void add(Row.Order order) throws SQLException {
    if (!order.state().hasEnded()) {
      unended.computeIfAbsent(order.position(), _ -> new Change(order, groupStart)).latest = order;
      return;
    }
    Change earlier = unended.remove(order.position());
    boolean isNew = earlier == null ? order.isNew() : earlier.isNew;
    if (isNew && order.isFinal() && order.header().parent() != null) {
      pack();
      finished = order;
    } else {
      write(order, isNew);
    }
  }

  void add(Row.Binding binding) throws SQLException {
    if (finished != null && finished.position() == binding.position() - binding.output()) {
      outputs.add(requireNonNull(binding.target()));
      return;
    }
    UnreadyId other = binding.target() instanceof UnreadyId id ? id : null;
    Input value =
        binding.target() instanceof Payload.Filed filed ? filed.value() : binding.target();
    bindings.add(
        binding.position(),
        binding.output(),
        value instanceof Payload.Inline inline ? inline.bytes() : null,
        value instanceof Payload.Stored stored ? stored.id().hex() : null,
        other == null ? null : other.order().toBytes(),
        other == null ? null : other.output(),
        binding.target() == null);
  }

  boolean hasHeldBack() {
    return !unended.isEmpty();
  }

  void endGroup(boolean everything) throws SQLException {
    pack();
    for (OrderBlock block : blocks.values()) {
      block.insert(database);
    }
    blocks.clear();
    bindings.flush();
    long hold = unended.size() < FLOOD ? HOLD_NANOS : HOLD_NANOS_IN_A_FLOOD;
    for (Iterator<Change> each = unended.values().iterator(); each.hasNext(); ) {
      Change change = each.next();
      if (!everything && groupStart - change.since < hold && unended.size() <= MOST_HELD) {
        break;
      }
      write(change.latest, change.isNew);
      each.remove();
    }
    inserter.flush();
  }

  private void pack() throws SQLException {
    if (finished != null) {
      blocks
          .computeIfAbsent(finished.position() & ~OrderBlock.PLACE, _ -> new OrderBlock())
          .add(finished, outputs, names);
      finished = null;
      outputs.clear();
    }
  }

  private void write(Row.Order order, boolean isNew) throws SQLException {
    if (isNew) {
      insert(order);
    } else {
      // A guess can end twice in one group.
      inserter.flush();
      update(order);
    }
  }

  private void insert(Row.Order order) throws SQLException {
    OrderHeader header = order.header();
    inserter.add(
        order.position(),
        header.id().toBytes(),
        header.parent() == null ? null : header.parent().toBytes(),
        numberOf(header.procedure()),
        numberOf(header.site()),
        InputsColumn.write(order.inputs()),
        order.outputs(),
        numberOf(order.state().name()),
        numberOf(order.client()),
        order.attempts(),
        order.recorded(),
        order.started(),
        order.ended(),
        order.failure());
  }

  private void update(Row.Order order) throws SQLException {
    Database.bind(
            update,
            numberOf(order.state().name()),
            numberOf(order.client()),
            order.attempts(),
            order.started(),
            order.ended(),
            order.failure(),
            order.position())
        .executeUpdate();
  }

  private @Nullable Integer numberOf(@Nullable String name) throws SQLException {
    return name == null ? null : names.numberOf(name);
  }
}
