package dev.behest.server.store;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.AccessPattern.Area;
import dev.behest.protocol.JobId;
import dev.behest.server.book.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The table {@code patterns}. */
final class PatternsTable {
  private PatternsTable() {}

  static void write(Row.Pattern row, Database database) throws SQLException {
    AccessPattern pattern = row.pattern();
    List<Area> areas = pattern.areas();
    database.update(
        "MERGE INTO patterns VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        row.job().toString(),
        pattern.procedure(),
        pattern.parameter(),
        pattern.fileSize(),
        pattern.fetched(),
        pattern.orders(),
        areas.stream().map(area -> area.kind().name()).toArray(),
        areas.stream().map(Area::from).toArray(),
        areas.stream().map(Area::to).toArray(),
        areas.stream().map(Area::accesses).toArray(),
        areas.stream().map(Area::step).toArray(),
        areas.stream().map(Area::size).toArray(),
        areas.stream().map(Area::pauseNanos).toArray(),
        areas.stream().map(Area::reread).toArray());
  }

  /** A store of an older format is read as it is. */
  static List<AccessPattern> read(JobId job, Database database) throws SQLException {
    return !database.hasTable("PATTERNS")
        ? List.of()
        : database.query(
            "SELECT * FROM patterns WHERE job = ? ORDER BY procedure, parameter",
            row ->
                new AccessPattern(
                    row.getString("procedure"),
                    row.getString("parameter"),
                    row.getLong("file_size"),
                    row.getLong("fetched"),
                    row.getLong("orders"),
                    areas(row)),
            job.toString());
  }

  private static List<Area> areas(ResultSet row) throws SQLException {
    List<String> kinds = Database.strings(row, "kinds");
    Long[] lowest = row.getObject("lowest", Long[].class);
    Long[] highest = row.getObject("highest", Long[].class);
    Long[] accesses = row.getObject("accesses", Long[].class);
    Long[] steps = row.getObject("steps", Long[].class);
    Integer[] sizes = row.getObject("sizes", Integer[].class);
    Long[] pauses = row.getObject("pauses", Long[].class);
    Double[] rereads = row.getObject("rereads", Double[].class);
    return IntStream.range(0, kinds.size())
        .mapToObj(
            i ->
                new Area(
                    AccessPattern.Kind.valueOf(kinds.get(i)),
                    lowest[i],
                    highest[i],
                    accesses[i],
                    steps[i],
                    sizes[i],
                    pauses[i],
                    rereads[i]))
        .toList();
  }
}
