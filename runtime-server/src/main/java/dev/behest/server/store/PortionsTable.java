package dev.behest.server.store;

import dev.behest.protocol.PortionTime;
import dev.behest.server.book.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** The table {@code portions}. */
final class PortionsTable {
  private PortionsTable() {}

  static void write(Row.Portions portions, Database database) throws SQLException {
    List<PortionTime> times = portions.times();
    database.update(
        "MERGE INTO portions VALUES (?, ?, ?, ?, ?, ?)",
        portions.position(),
        times.stream().map(PortionTime::isParallel).toArray(),
        times.stream().map(PortionTime::place).toArray(),
        times.stream().map(PortionTime::device).toArray(),
        times.stream().map(PortionTime::runs).toArray(),
        times.stream().map(PortionTime::nanos).toArray());
  }

  /** An older store that is only read does not have the table. */
  static List<PortionTime> read(long position, Database database) throws SQLException {
    return !database.hasTable("PORTIONS")
        ? List.of()
        : database
            .query("SELECT * FROM portions WHERE position = ?", PortionsTable::timesOf, position)
            .stream()
            .flatMap(List::stream)
            .toList();
  }

  private static List<PortionTime> timesOf(ResultSet row) throws SQLException {
    Boolean[] parallel = row.getObject("parallel", Boolean[].class);
    String[] places = row.getObject("places", String[].class);
    String[] devices = row.getObject("devices", String[].class);
    Long[] runs = row.getObject("runs", Long[].class);
    Long[] nanos = row.getObject("nanos", Long[].class);
    return IntStream.range(0, places.length)
        .mapToObj(i -> new PortionTime(parallel[i], places[i], devices[i], runs[i], nanos[i]))
        .toList();
  }
}
