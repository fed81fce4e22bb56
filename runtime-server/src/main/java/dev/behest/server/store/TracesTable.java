package dev.behest.server.store;

import dev.behest.protocol.JobId;
import dev.behest.protocol.trace.Segment;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The table {@code traces}. A row holds the segments of one job that one commit has. */
final class TracesTable {
  private static final int ROWS_A_PAGE = 64;
  private static final int BYTES_A_PAGE = 4 << 20;

  private TracesTable() {}

  /** A job may have ended by now. Nothing is written for one that has been purged. */
  static void write(JobId job, List<Segment> segments, Database database) throws SQLException {
    database.update(
        """
        INSERT INTO traces (job, clients, received, segments)
        SELECT number, ?, ?, ? FROM jobs WHERE id = ?""",
        segments.stream().map(Segment::client).toArray(),
        segments.stream().map(Segment::received).toArray(),
        segments.stream().map(Segment::bytes).toArray(),
        job.toString());
  }

  /** A store of an older format is read as it is. */
  static Segment.Page read(JobId job, long after, Database database) throws SQLException {
    List<Segment> segments = new ArrayList<>();
    long last = after;
    long bytes = 0;
    int most = database.hasTable("TRACES") ? ROWS_A_PAGE : 0;
    for (int rows = 0; rows < most && bytes < BYTES_A_PAGE; rows++) {
      List<Segment.Page> next =
          database.query(
              """
              SELECT * FROM traces WHERE job = (SELECT number FROM jobs WHERE id = ?) AND serial > ?
              ORDER BY job, serial FETCH FIRST ROW ONLY""",
              TracesTable::readRow,
              job.toString(),
              last);
      if (next.isEmpty()) {
        break;
      }
      last = next.getFirst().last();
      segments.addAll(next.getFirst().segments());
      bytes +=
          next.getFirst().segments().stream().mapToLong(segment -> segment.bytes().length).sum();
    }
    return new Segment.Page(segments, last);
  }

  private static Segment.Page readRow(ResultSet row) throws SQLException {
    List<String> clients = Database.strings(row, "clients");
    Long[] received = row.getObject("received", Long[].class);
    byte[][] segments = row.getObject("segments", byte[][].class);
    return new Segment.Page(
        IntStream.range(0, segments.length)
            .mapToObj(i -> new Segment(clients.get(i), received[i], segments[i]))
            .toList(),
        row.getLong("serial"));
  }
}
