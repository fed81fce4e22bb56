package dev.behest.server.store;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.Payload;
import dev.behest.protocol.UnreadyId;
import dev.behest.server.book.Row;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes a group of rows in one transaction. */
final class RowWriter {
  private final Database database;
  private final PreparedStatement insertOrder;
  private final PreparedStatement updateOrder;
  private final PreparedStatement insertBinding;

  RowWriter(Database database) throws SQLException {
    this.database = database;
    database.connection().setAutoCommit(false);
    insertOrder =
        prepare("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    updateOrder =
        prepare(
            """
            UPDATE orders SET state = ?, client = ?, attempts = ?, started = ?, ended = ?, failure = ?
            WHERE position = ?""");
    insertBinding = prepare("INSERT INTO unready_ids VALUES (?, ?, ?, ?, ?, ?, ?, ?)");
  }

  /** Returns whether the group holds something that a user is told, and must be on disk first. */
  boolean write(List<Row> rows) throws SQLException {
    // A short order changes state three times within one group, and only its last state is written.
    Map<Long, Row.Order> latest = HashMap.newHashMap(rows.size());
    for (Row row : rows) {
      if (row instanceof Row.Order order) {
        latest.put(order.position(), order);
      }
    }
    Map<List<?>, Row.Count> counts = new HashMap<>();
    boolean promised = false;
    for (Row row : rows) {
      promised |= row instanceof Row.JobAccepted || row instanceof Row.JobEnded;
      switch (row) {
        case Row.JobAccepted accepted -> insert(accepted);
        case Row.JobStarted started ->
            database.update(
                "UPDATE jobs SET state = ?, output_after = ? WHERE id = ?",
                JobState.RUNNING.name(),
                started.outputAfter(),
                started.job().toString());
        case Row.JobEnded ended -> end(ended);
        case Row.Order order -> {
          Row.Order last = latest.remove(order.position());
          if (last != null) {
            write(last, order.isNew());
          }
        }
        case Row.Binding binding -> insert(binding);
        case Row.Data data ->
            database.update(
                "MERGE INTO data_ids VALUES (?, ?, ?)",
                data.job().toString(),
                data.value().id().hex(),
                data.value().size());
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
    for (Row.Count count : counts.values()) {
      add(count);
    }
    database.connection().commit();
    return promised;
  }

  private void insert(Row.JobAccepted accepted) throws SQLException {
    JobSpec job = accepted.job();
    JobSpec.Settings settings = job.settings();
    List<Map.Entry<String, String>> properties = List.copyOf(settings.properties().entrySet());
    database.update(
        """
        INSERT INTO jobs (number, id, name, attached, code, procedure_classes, entry_class,
          entry_procedure, arguments, attempts, property_names, property_values, locale,
          format_locale, time_zone, console_charset, device, trace, state, submitted)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        accepted.number(),
        job.id().toString(),
        job.name(),
        accepted.attached(),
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
        JobState.QUEUED.name(),
        accepted.time());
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

  private void write(Row.Order order, boolean isNew) throws SQLException {
    OrderHeader header = order.header();
    if (isNew) {
      Database.bind(
              insertOrder,
              order.position(),
              header.id().toBytes(),
              order.job().toString(),
              header.parent() == null ? null : header.parent().toBytes(),
              header.procedure(),
              header.site(),
              order.inputs().stream().map(InputColumn::write).toArray(),
              order.outputs(),
              order.state().name(),
              order.client(),
              order.attempts(),
              order.recorded(),
              order.started(),
              order.ended(),
              order.failure())
          .executeUpdate();
    } else {
      Database.bind(
              updateOrder,
              order.state().name(),
              order.client(),
              order.attempts(),
              order.started(),
              order.ended(),
              order.failure(),
              order.position())
          .executeUpdate();
    }
  }

  private void insert(Row.Binding binding) throws SQLException {
    UnreadyId other = binding.target() instanceof UnreadyId id ? id : null;
    Database.bind(
            insertBinding,
            binding.position(),
            binding.id().order().toBytes(),
            binding.id().output(),
            binding.target() instanceof Payload.Inline inline ? inline.bytes() : null,
            binding.target() instanceof Payload.Stored stored ? stored.id().hex() : null,
            other == null ? null : other.order().toBytes(),
            other == null ? null : other.output(),
            binding.target() == null)
        .executeUpdate();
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

  private PreparedStatement prepare(String sql) throws SQLException {
    return database.connection().prepareStatement(sql);
  }
}
