package dev.behest.server.store;

import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Shelved;
import dev.behest.server.book.Event;
import dev.behest.server.book.Row;
import java.io.Closeable;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A store, opened by its one owner. */
public final class Store implements Closeable {
  private static final String LIVE = "state IN ('QUEUED', 'RUNNING')";

  private final StoreDirectory directory;
  private final Closeable claim;
  private final Database database;
  private final List<Event.Restored> unfinished;
  private final long lastJobNumber;
  private final StoredRecords records;
  private final Journal journal;
  private final Database reader;
  private final Purger purger;

  public Store(StoreDirectory directory, StoreKind kind, long now) throws IOException {
    this.directory = directory;
    claim = directory.claim();
    try {
      database = Database.open(directory, kind);
      unfinished = recover(now);
      lastJobNumber =
          database
              .query(
                  "SELECT MAX(number) FROM (SELECT number FROM jobs UNION SELECT number FROM purged)",
                  row -> row.getLong(1))
              .getFirst();
      records = new StoredRecords(database.duplicate(), true);
      reader = database.duplicate();
      purger = new Purger(database.duplicate());
      journal = new Journal(database, directory);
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

  /** The jobs that the last owner did not see to their end. */
  public List<Event.Restored> unfinished() {
    return unfinished;
  }

  /** A job that {@code run} started, as it would be restored, or null if there is none. */
  public Event.@Nullable Restored findRun(JobId job) {
    return read(() -> restore("attached AND id = ?", reader, job.toString())).stream()
        .findFirst()
        .orElse(null);
  }

  public Kept.Page kept(JobId job, OrderId parent, long after) {
    return read(() -> KeptTable.page(job, parent, after, reader));
  }

  public Set<DataId> keptValues(JobId job) {
    return read(() -> KeptTable.values(job, reader));
  }

  public List<Shelved> shelf() {
    return read(() -> ShelfTable.read(reader));
  }

  public boolean mayRunAgain(JobId job) {
    return read(() -> mayRunAgain(job, reader));
  }

  static boolean mayRunAgain(JobId job, Database database) throws SQLException {
    String sql =
        "SELECT 1 FROM jobs WHERE id = ? AND (" + LIVE + " OR attached AND state <> 'FINISHED')";
    return !database.query(sql, _ -> true, job.toString()).isEmpty();
  }

  public Purger purger() {
    return purger;
  }

  private <T> T read(Database.Reading<T> reading) {
    try {
      synchronized (reader) {
        return reading.read();
      }
    } catch (SQLException e) {
      throw new RefusedException.Unreachable("Cannot read the store: " + Database.reasonOf(e));
    }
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
        records;
        reader;
        purger) {
      journal.close();
    } catch (SQLException e) {
      throw new IOException("Cannot close the store in " + directory.path(), e);
    }
  }

  /** Ends the last owner's orders, and returns its jobs. */
  private List<Event.Restored> recover(long now) throws SQLException {
    for (long number :
        database.query("SELECT number FROM jobs WHERE " + LIVE, row -> row.getLong(1))) {
      database.update(
          """
          UPDATE orders SET state = (SELECT number FROM names WHERE name = 'CANCELLED'), ended = ?
          WHERE position >= ? AND position < ? AND ended = 0""",
          now,
          Row.firstPosition(number),
          Row.firstPosition(number + 1));
    }
    database.update("UPDATE jobs SET state = 'QUEUED' WHERE NOT attached AND " + LIVE);
    return restore(LIVE, database);
  }

  private static List<Event.Restored> restore(String which, Database database, Object... parameters)
      throws SQLException {
    return database.query(
        "SELECT *, id IN (SELECT id FROM device_jobs) AS needs_device FROM jobs"
            + " LEFT JOIN job_needs ON job = id WHERE "
            + which
            + " ORDER BY number",
        row -> {
          JobSpec job = readSpec(row);
          return new Event.Restored(
              job,
              row.getBoolean("attached"),
              nextPosition(job.id(), row.getLong("number"), database));
        },
        parameters);
  }

  private static long nextPosition(JobId job, long jobNumber, Database database)
      throws SQLException {
    return database
        .query(
            """
            SELECT GREATEST(
              (SELECT COALESCE(MAX(position + outputs), ?1) FROM orders
                WHERE position >= ?1 AND position < ?2),
              (SELECT COALESCE(MAX(next_position), ?1) FROM order_blocks
                WHERE position >= ?1 AND position < ?2),
              (SELECT COALESCE(MAX(position), ?1) FROM unready_ids
                WHERE position >= ?1 AND position < ?2),
              (SELECT COALESCE(MAX(position), ?1) FROM portions
                WHERE position >= ?1 AND position < ?2),
              (SELECT COALESCE(MAX(position), ?1) FROM kept WHERE job = ?3),
              (SELECT COALESCE(MAX(position), ?1) FROM console
                WHERE position >= ?1 AND position < ?2)) + 1""",
            row -> row.getLong(1),
            Row.firstPosition(jobNumber),
            Row.firstPosition(jobNumber + 1),
            job.bits())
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
            row.getInt("attempts"),
            new Needs(
                row.getBoolean("needs_device"),
                row.getLong("memory"),
                row.getObject("labels") == null ? List.of() : Database.strings(row, "labels"))),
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
