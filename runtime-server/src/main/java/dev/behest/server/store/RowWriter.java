package dev.behest.server.store;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Needs;
import dev.behest.protocol.trace.Segment;
import dev.behest.server.book.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a group of rows. A job is marked ended last, so an ended job has all its rows. */
final class RowWriter {
  private final Database database;
  private final OrderWriter orders;
  private final Inserter kept;

  RowWriter(Database database) throws SQLException {
    this.database = database;
    database.connection().setAutoCommit(false);
    orders = new OrderWriter(database);
    kept = new Inserter(database, "kept", 7);
  }

  /** Whether orders have been held back, for a later group to write. */
  boolean hasHeldBack() {
    return orders.hasHeldBack();
  }

  /**
   * Unless {@code everything} is asked for, orders that may end soon are held back. Returns whether
   * the group holds something that a user is told, and must be on disk first.
   */
  boolean write(List<Row> rows, boolean everything) throws SQLException {
    Map<List<?>, Row.Count> counts = new HashMap<>();
    List<Row.JobEnded> endings = new ArrayList<>();
    Map<List<?>, Row.Pattern> patterns = new HashMap<>();
    Map<JobId, List<Segment>> traces = new HashMap<>();
    boolean promised = false;
    orders.beginGroup();
    for (Row row : rows) {
      promised |=
          row instanceof Row.JobAccepted
              || row instanceof Row.JobResumed
              || row instanceof Row.Shelve
              || row instanceof Row.JobEnded;
      switch (row) {
        case Row.JobAccepted accepted -> insert(accepted);
        case Row.JobStarted started ->
            database.update(
                "UPDATE jobs SET state = ?, output_after = ? WHERE id = ?",
                JobState.RUNNING.name(),
                started.outputAfter(),
                started.job().toString());
        case Row.JobResumed resumed -> {
          endings.removeIf(ended -> ended.job().equals(resumed.job().id()));
          resume(resumed.job());
        }
        case Row.JobPurged purged -> purge(purged.job().toString());
        case Row.Keep keep -> {
          KeptTable.insert(keep, kept, database);
          if (keep.replacesBelow()) {
            kept.flush();
            KeptTable.deleteBelow(keep.job(), keep.order().id(), database);
          }
        }
        case Row.JobEnded ended -> endings.add(ended);
        case Row.Order order -> orders.add(order);
        case Row.Binding binding -> orders.add(binding);
        case Row.Portions portions -> PortionsTable.write(portions, database);
        case Row.Data data ->
            database.update(
                "MERGE INTO data_ids VALUES (?, ?, ?)",
                data.job().toString(),
                data.value().id().hex(),
                data.value().size());
        case Row.Pattern last ->
            patterns.put(
                List.of(last.job(), last.pattern().procedure(), last.pattern().parameter()), last);
        case Row.Trace trace ->
            traces.computeIfAbsent(trace.job(), _ -> new ArrayList<>()).add(trace.segment());
        case Row.Shelve shelve -> ShelfTable.write(shelve.item(), database);
        case Row.Unshelve gone -> ShelfTable.delete(gone.space(), database);
        case Row.Count count ->
            counts.merge(
                List.of(count.job(), count.client(), count.procedure()), count, Row.Count::plus);
        case Row.Console console ->
            database.update(
                "INSERT INTO console VALUES (?, ?, ?)",
                console.position(),
                console.printed().error(),
                console.printed().bytes());
      }
    }
    kept.flush();
    orders.endGroup(everything);
    for (Row.Count count : counts.values()) {
      add(count);
    }
    for (Row.Pattern pattern : patterns.values()) {
      PatternsTable.write(pattern, database);
    }
    for (Map.Entry<JobId, List<Segment>> trace : traces.entrySet()) {
      TracesTable.write(trace.getKey(), trace.getValue(), database);
    }
    for (Row.JobEnded ended : endings) {
      end(ended);
    }
    database.connection().commit();
    return promised;
  }

  private void insert(Row.JobAccepted accepted) throws SQLException {
    write(accepted.job(), accepted.number(), accepted.attached(), JobState.QUEUED, accepted.time());
  }

  private void resume(JobSpec job) throws SQLException {
    long[] old =
        database
            .query(
                "SELECT number, submitted FROM jobs WHERE id = ?",
                row -> new long[] {row.getLong(1), row.getLong(2)},
                job.id().toString())
            .getFirst();
    write(job, old[0], true, JobState.RUNNING, old[1]);
  }

  private void write(JobSpec job, long number, boolean attached, JobState state, long submitted)
      throws SQLException {
    JobSpec.Settings settings = job.settings();
    List<Map.Entry<String, String>> properties = List.copyOf(settings.properties().entrySet());
    database.update(
        """
        MERGE INTO jobs (number, id, name, attached, code, procedure_classes, entry_class,
          entry_procedure, arguments, attempts, property_names, property_values, locale,
          format_locale, time_zone, console_charset, device, trace, state, submitted, ended)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)""",
        number,
        job.id().toString(),
        job.name(),
        attached,
        job.code().stream().map(DataId::hex).toArray(),
        job.procedureClasses().toArray(),
        job.entry().className(),
        job.entry().procedure(),
        job.entry().arguments().toArray(),
        job.entry().attempts(),
        properties.stream().map(Map.Entry::getKey).toArray(),
        properties.stream().map(Map.Entry::getValue).toArray(),
        settings.locale(),
        settings.formatLocale(),
        settings.timeZone(),
        settings.consoleCharset(),
        job.device().name(),
        job.trace(),
        state.name(),
        submitted);
    Needs needs = job.entry().needs();
    if (needs.arePlanned()) {
      database.update(
          "MERGE INTO job_needs VALUES (?, ?, ?)",
          job.id().toString(),
          needs.memory(),
          needs.labels().toArray());
    }
    if (needs.device()) {
      database.update("MERGE INTO device_jobs VALUES (?)", job.id().toString());
    }
  }

  /** The {@link Purger} deletes the rest. */
  private void purge(String job) throws SQLException {
    database.update("INSERT INTO purged SELECT number, FALSE FROM jobs WHERE id = ?", job);
    database.update("DELETE FROM counts WHERE job = ?", job);
    database.update("DELETE FROM data_ids WHERE job = ?", job);
    database.update("DELETE FROM patterns WHERE job = ?", job);
    database.update("DELETE FROM job_needs WHERE job = ?", job);
    database.update("DELETE FROM device_jobs WHERE id = ?", job);
    database.update("DELETE FROM jobs WHERE id = ?", job);
  }

  private void end(Row.JobEnded ended) throws SQLException {
    Ending ending = ended.ending();
    database.update(
        "UPDATE jobs SET state = ?, ended = ?, exit_code = ?, result = ?, failure = ? WHERE id = ?",
        ending.state().name(),
        ended.time(),
        ending.exitCode(),
        ending.result(),
        ending.failure(),
        ended.job().toString());
  }

  private void add(Row.Count count) throws SQLException {
    Object[] values = {
      count.made(), count.ran(), count.job().toString(), count.client(), count.procedure()
    };
    String update =
        "UPDATE counts SET made = made + ?, ran = ran + ? WHERE job = ? AND client = ? AND procedure = ?";
    if (database.update(update, values) == 0) {
      database.update(
          "INSERT INTO counts (made, ran, job, client, procedure) VALUES (?, ?, ?, ?, ?)", values);
    }
  }
}
