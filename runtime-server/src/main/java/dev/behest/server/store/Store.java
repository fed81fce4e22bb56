package dev.behest.server.store;

import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.Directories;
import dev.behest.server.book.Event;
import dev.behest.server.book.Row;
import java.io.Closeable;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A store, opened by its one owner. */
public final class Store implements Closeable {
  private final StoreDirectory directory;
  private final Closeable claim;
  private final Database database;
  private final List<Event.Restored> unfinished;
  private final long lastJobNumber;
  private final StoredRecords records;
  private final Journal journal;

  public Store(StoreDirectory directory, StoreKind kind, long now) throws IOException {
    this.directory = directory;
    claim = directory.claim();
    try {
      Directories.delete(directory.values());
      database = Database.open(directory, kind);
      unfinished = recover(now);
      lastJobNumber =
          database.query("SELECT MAX(number) FROM jobs", row -> row.getLong(1)).getFirst();
      records = new StoredRecords(database.duplicate(), true);
      journal = new Journal(database);
    } catch (SQLException | RefusedException e) {
      claim.close();
      throw e instanceof RefusedException refused
          ? refused
          : new StoredRecords.Unreadable(directory, e);
    }
  }

  public StoreDirectory directory() {
    return directory;
  }

  /** The submitted jobs that the last owner did not see to their end. */
  public List<Event.Restored> unfinished() {
    return unfinished;
  }

  public long lastJobNumber() {
    return lastJobNumber;
  }

  public Journal journal() {
    return journal;
  }

  /** Shows what the journal has committed. */
  public StoredRecords records() {
    return records;
  }

  @Override
  public void close() throws IOException {
    try (claim;
        database;
        records) {
      journal.close();
    } catch (SQLException e) {
      throw new IOException("Cannot close the store in " + directory.path(), e);
    }
  }

  /** Ends what cannot go on without the last owner, and returns the jobs that can start again. */
  private List<Event.Restored> recover(long now) throws SQLException {
    String live = "state IN ('QUEUED', 'RUNNING')";
    for (long number :
        database.query("SELECT number FROM jobs WHERE " + live, row -> row.getLong(1))) {
      database.update(
          """
          UPDATE orders SET state = (SELECT number FROM names WHERE name = 'CANCELLED'), ended = ?
          WHERE position >= ? AND position < ? AND ended = 0""",
          now,
          Row.firstPosition(number),
          Row.firstPosition(number + 1));
    }
    database.update(
        "UPDATE jobs SET state = 'FAILED', ended = ?, exit_code = 1, failure = ? WHERE attached AND "
            + live,
        now,
        StoredRecords.OWNER_GONE);
    database.update("UPDATE jobs SET state = 'QUEUED' WHERE " + live);
    return database.query(
        "SELECT * FROM jobs WHERE " + live + " ORDER BY number",
        row -> new Event.Restored(readSpec(row), nextPosition(row.getLong("number"))));
  }

  private long nextPosition(long jobNumber) throws SQLException {
    return database
        .query(
            """
            SELECT GREATEST(
              (SELECT COALESCE(MAX(position + outputs), ?1) FROM orders
                WHERE position >= ?1 AND position < ?2),
              (SELECT COALESCE(MAX(position), ?1) FROM unready_ids
                WHERE position >= ?1 AND position < ?2),
              (SELECT COALESCE(MAX(position), ?1) FROM console
                WHERE position >= ?1 AND position < ?2)) + 1""",
            row -> row.getLong(1),
            Row.firstPosition(jobNumber),
            Row.firstPosition(jobNumber + 1))
        .getFirst();
  }

  private static JobSpec readSpec(ResultSet row) throws SQLException {
    List<String> names = Database.strings(row, "property_names");
    List<String> values = Database.strings(row, "property_values");
    Map<String, String> properties = new HashMap<>();
    for (int i = 0; i < names.size(); i++) {
      properties.put(names.get(i), values.get(i));
    }
    return new JobSpec(
        JobId.parse(row.getString("id")),
        row.getString("name"),
        Database.strings(row, "code").stream().map(DataId::new).toList(),
        Database.strings(row, "procedure_classes"),
        new JobSpec.Entry(
            row.getString("entry_class"),
            row.getString("entry_procedure"),
            Database.strings(row, "arguments"),
            row.getInt("attempts")),
        new JobSpec.Settings(
            Map.copyOf(properties),
            row.getString("locale"),
            row.getString("format_locale"),
            row.getString("time_zone"),
            row.getString("console_charset")),
        DeviceChoice.valueOf(row.getString("device")),
        row.getBoolean("trace"));
  }
}
