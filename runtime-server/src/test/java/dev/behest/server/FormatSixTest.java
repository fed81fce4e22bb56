package dev.behest.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Report;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.MarkReader;
import dev.behest.protocol.trace.MarkWriter;
import dev.behest.protocol.trace.Segment;
import dev.behest.protocol.trace.Work;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import dev.behest.server.store.StoredRecords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Traces, with every kind of mark. */
class FormatSixTest {
  private static final long RUN = 1;
  private static final long SENT = 1_800_000_000_000_000_000L;
  private static final JobSpec JOB = Examples.job(1, "UTC");
  private static final OrderId ROOT = OrderId.root(JOB.id());
  private static final List<Edge> EDGES =
      List.of(new Edge(ROOT.child(1), -7, 1L << 40), new Edge(null, 8, 9));
  private static final List<Mark> MARKS =
      List.of(
          new Mark.Begun(1, new OrderHeader(ROOT, null, "Größe.main", ""), SENT - 1),
          new Mark.Begun(2, new OrderHeader(ROOT.child(0), ROOT, "a.B.c()V", "B.java:3"), SENT + 2),
          new Mark.Called(
              1,
              ROOT.child(0),
              -1,
              3,
              4,
              SENT - 5,
              new Work.Folded(1, 2, 3, 4),
              EDGES,
              List.of(),
              true),
          new Mark.Stretch(
              1, new Work(9, 8, 7, 6, 5, new Work.Folded(4, 3, 2, 1)), EDGES, "B.java:3"),
          new Mark.Ended(
              2,
              SENT,
              OrderState.FAILED,
              1,
              2,
              3,
              List.of(new PortionTime(true, "B.java:3", null, 4, 5))),
          new Mark.Stint("slot 0", Mark.Use.FETCH, 2, SENT - 9, SENT - 2, 6),
          new Mark.Moved(Long.MIN_VALUE, "other", 1, SENT - 4, SENT - 3),
          new Mark.Hits(1, 2, -3, 4),
          new Mark.Output(2, "\u4e16\n"),
          new Mark.Member(4, "west"));

  @TempDir Path home;

  @Test
  void aTraceOutlivesTheServerEvenIfItComesAfterItsJobHasEnded() throws IOException {
    try (LocalServer server = start()) {
      server.join(new Hello("run", RUN, 0, 0, null, 0));
      server.submit(JOB, RUN);
      trace(server, 1, MARKS.subList(0, 3));
      server.cancel(JOB.id());
      trace(server, 2, MARKS.subList(3, MARKS.size()));
    }
    assertThat(storedMarks()).isEqualTo(MARKS);
  }

  /** The file is what the test above wrote. Every later version must read it. */
  @Test
  void aStoreOfFormatSixStillOpens() throws IOException {
    install("store/format-6.mv.db");
    assertThat(storedMarks()).isEqualTo(MARKS);
  }

  @Test
  void aJobOfAnEarlierFormatHasNoTraceUntilItsStoreIsMigratedAndItGoesOn() throws IOException {
    install("store/format-5.mv.db");
    assertThat(storedMarks()).isEmpty();
    try (LocalServer server = start()) {
      assertThat(server.status(JOB.id())).isNotNull();
      assertThat(server.trace(JOB.id(), 0).segments())
          .map(Segment::client)
          .containsExactly(Segment.EVERY_CLIENT);
    }
  }

  @Test
  void purgingTakesTheTraceAndWhateverOfItComesLater() throws Exception {
    try (LocalServer server = start()) {
      server.join(new Hello("run", RUN, 0, 0, null, 0));
      server.submit(JOB, RUN);
      trace(server, 1, MARKS);
      server.cancel(JOB.id());
      server.purge(JOB.id());
      server.awaitChores();
      trace(server, 2, MARKS);
    }
    try (java.sql.Connection tables =
            DriverManager.getConnection("jdbc:h2:" + home.resolve("server/store"));
        Statement query = tables.createStatement();
        ResultSet rows = query.executeQuery("SELECT * FROM traces")) {
      assertThat(rows.next()).isFalse();
    }
  }

  private static void trace(LocalServer server, long batch, List<Mark> marks) {
    server.send(
        RUN,
        new Batch<>(batch, List.of(new Report.Traced(JOB.id(), MarkWriter.write(SENT, marks)))));
  }

  private List<Mark> storedMarks() throws IOException {
    try (StoredRecords records = StoredRecords.read(new StoreDirectory(home.resolve("server")))) {
      List<Segment> segments = records.trace(JOB.id(), 0).segments();
      assertThat(segments)
          .allMatch(segment -> segment.client().equals("run") && segment.received() > 0);
      return segments.stream()
          .flatMap(segment -> new MarkReader(segment.bytes()).marks().stream())
          .toList();
    }
  }

  private void install(String fixture) throws IOException {
    try (InputStream in = getClass().getResourceAsStream(fixture)) {
      Files.copy(in, Files.createDirectories(home.resolve("server")).resolve("store.mv.db"));
    }
  }

  private LocalServer start() throws IOException {
    return new LocalServer(
        new StoreDirectory(home.resolve("server")),
        StoreKind.H2,
        new DataDirectory(home.resolve("code")),
        new ResultCache(home.resolve("cache")));
  }
}
