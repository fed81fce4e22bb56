package dev.behest.server.store;

import dev.behest.protocol.OrderHeader;
import dev.behest.server.book.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes the rows of orders, most of them only once. Of an order's changes only the last is
 * written, and one that has not ended is held back for a group, by when a short one has.
 */
final class OrderWriter {
  private static final class Change {
    final boolean isNew;
    Row.Order latest;
    boolean heldBack;

    Change(Row.Order first) {
      isNew = first.isNew();
      latest = first;
    }
  }

  private final Database database;
  private final Inserter inserter;
  private final PreparedStatement update;
  private final Map<String, Integer> names = new HashMap<>();
  private final Map<Long, Change> changes = new LinkedHashMap<>();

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
    database
        .query("SELECT name, number FROM names", row -> Map.entry(row.getString(1), row.getInt(2)))
        .forEach(name -> names.put(name.getKey(), name.getValue()));
  }

  void add(Row.Order order) {
    changes.computeIfAbsent(order.position(), _ -> new Change(order)).latest = order;
  }

  boolean hasHeldBack() {
    return !changes.isEmpty();
  }

  void write(boolean everything) throws SQLException {
    for (Iterator<Change> each = changes.values().iterator(); each.hasNext(); ) {
      Change change = each.next();
      if (everything || change.heldBack || change.latest.state().hasEnded()) {
        if (change.isNew) {
          insert(change.latest);
        } else {
          update(change.latest);
        }
        each.remove();
      }
      change.heldBack = true;
    }
    inserter.flush();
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
    Integer number = names.get(name);
    if (number == null && name != null) {
      number = names.size();
      database.update("INSERT INTO names VALUES (?, ?)", number, name);
      names.put(name, number);
    }
    return number;
  }
}
