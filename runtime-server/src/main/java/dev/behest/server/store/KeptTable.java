package dev.behest.server.store;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.server.book.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The tables {@code kept} and {@code kept_values}. */
final class KeptTable {
  private static final int ROWS_A_PAGE = 1000;

  private KeptTable() {}

  static void insert(Row.Keep row, Inserter kept, Database database) throws SQLException {
    long job = row.job().bits();
    byte[] parent = row.parent().toBytes();
    byte[] id = row.order().id().toBytes();
    switch (row.order()) {
      case Kept.Ancestor _ -> kept.add(job, parent, row.position(), id, null, null, null);
      case Kept.Crash crash ->
          kept.add(job, parent, row.position(), id, crash.fingerprint().hex(), null, crash.how());
      case Kept.Result result -> {
        kept.add(
            job,
            parent,
            row.position(),
            id,
            result.fingerprint().hex(),
            InputsColumn.write(List.copyOf(result.outputs())),
            null);
        for (Payload output : result.outputs()) {
          for (Payload.Stored stored : output.stored().toList()) {
            database.update(
                "MERGE INTO kept_values VALUES (?, ?, ?)", job, parent, stored.id().hex());
          }
        }
      }
    }
  }

  static void deleteBelow(JobId job, OrderId parent, Database database) throws SQLException {
    for (String table : List.of("kept", "kept_values")) {
      database.update(
          "DELETE FROM " + table + " WHERE job = ? AND parent = ?", job.bits(), parent.toBytes());
    }
  }

  static Kept.Page page(JobId job, OrderId parent, long after, Database database)
      throws SQLException {
    List<Map.Entry<Long, Kept>> rows =
        database.query(
            "SELECT * FROM kept WHERE job = ? AND parent = ? AND position > ? ORDER BY job, parent, position FETCH FIRST ? ROWS ONLY",
            row -> Map.entry(row.getLong("position"), read(row)),
            job.bits(),
            parent.toBytes(),
            after,
            ROWS_A_PAGE);
    return new Kept.Page(
        rows.stream().map(Map.Entry::getValue).toList(),
        rows.isEmpty() ? after : rows.getLast().getKey());
  }

  static Set<DataId> values(JobId job, Database database) throws SQLException {
    return Set.copyOf(
        database.query(
            "SELECT id FROM kept_values WHERE job = ?",
            row -> new DataId(row.getString(1)),
            job.bits()));
  }

  private static Kept read(ResultSet row) throws SQLException {
    OrderId id = OrderId.fromBytes(row.getBytes("id"));
    String fingerprint = row.getString("fingerprint");
    byte[] outputs = row.getBytes("outputs");
    if (fingerprint == null) {
      return new Kept.Ancestor(id);
    }
    return outputs == null
        ? new Kept.Crash(id, new DataId(fingerprint), row.getString("crash"))
        : new Kept.Result(
            id,
            new DataId(fingerprint),
            InputsColumn.read(outputs).stream().map(Payload.class::cast).toList());
  }
}
