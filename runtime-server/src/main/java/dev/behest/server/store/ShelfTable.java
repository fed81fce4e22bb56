package dev.behest.server.store;

import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Place;
import dev.behest.protocol.Shelved;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** The table {@code shelf}. */
final class ShelfTable {
  private ShelfTable() {}

  static void write(Shelved item, Database database) throws SQLException {
    database.update(
        "MERGE INTO shelf (space, store, role, job, name, listing, contents, whole) KEY (space) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        item.place().space().toString(),
        item.place().store(),
        item.role().name(),
        Objects.toString(item.job(), null),
        item.name(),
        item.listing(),
        InputsColumn.write(item.contents()),
        item.isWhole());
  }

  static void delete(JobId space, Database database) throws SQLException {
    database.update("DELETE FROM shelf WHERE space = ?", space.toString());
  }

  static List<Shelved> read(Database database) throws SQLException {
    return database.query(
        "SELECT * FROM shelf ORDER BY number",
        row ->
            new Shelved(
                new Place(row.getString("store"), JobId.parse(row.getString("space"))),
                Shelved.Role.valueOf(row.getString("role")),
                row.getString("job") == null ? null : JobId.parse(row.getString("job")),
                row.getString("name"),
                row.getBytes("listing"),
                InputsColumn.read(row.getBytes("contents")).stream()
                    .map(Payload.Stored.class::cast)
                    .toList(),
                row.getBoolean("whole")));
  }
}
