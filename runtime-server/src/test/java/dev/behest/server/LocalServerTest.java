package dev.behest.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Records;
import dev.behest.protocol.Report;
import dev.behest.protocol.UnreadyId;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import dev.behest.server.store.StoredRecords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalServerTest {
  private static final long SESSION = 5;
  private static final long MAIN_EPOCH = 1;
  private static final JobSpec JOB = Examples.job(1, "UTC");
  private static final OrderId ROOT = OrderId.root(JOB.id());

  @TempDir Path home;

  @Test
  void allThatWasRecordedCanBeReadAfterClosing() throws IOException {
    byte[] large = new byte[3 << 20];
    Payload.Stored stored = new Payload.Stored(DataId.of(large), large.length);
    OrderSpec producer = Examples.order(ROOT, 0, stored, new Payload.Inline(new byte[3]));
    OrderSpec consumer = Examples.order(ROOT, 1, new UnreadyId(producer.id(), 0));
    try (LocalServer server = start(StoreKind.H2)) {
      server.submit(JOB, SESSION);
      Examples.upload(server, JOB.id(), large);
      assertThat(Examples.download(server, JOB.id(), stored)).isEqualTo(large);
      send(
          server,
          1,
          new Report.Published(MAIN_EPOCH, producer),
          new Report.Published(MAIN_EPOCH, consumer),
          new Report.Appetite(2, 2, 0, false));
      send(
          server,
          2,
          new Report.Finished(MAIN_EPOCH + 1, Examples.success(stored)),
          new Printed(JOB.id(), false, new byte[] {'x'}),
          new Report.Counted(JOB.id(), "demo.Main.f(I)I", 2, 1),
          new Report.Ended(MAIN_EPOCH, new Ending(JobState.FINISHED, 0, "42", null)));
      await().until(() -> !directory().values().resolve(JOB.id().toString()).toFile().exists());
    }
    try (StoredRecords records = StoredRecords.read(directory())) {
      Records.Job job = records.jobs().getFirst();
      assertThat(job.ending().result()).isEqualTo("42");
      assertThat(job.arguments()).isEqualTo(JOB.entry().arguments());
      assertThat(List.of(job.ordersMade(), job.ordersRun())).containsExactly(2L, 1L);
      assertThat(records.console(JOB.id(), 0).getFirst().printed().bytes()).containsExactly('x');
      assertThat(records.orders(JOB.id(), 0))
          .extracting(Records.Order::state)
          .containsExactly(OrderState.FINISHED, OrderState.FINISHED, OrderState.CANCELLED);
      Records.OrderDetail detail =
          records.findOrders(producer.id().toString().substring(0, 9)).getFirst();
      assertThat(detail.inputs())
          .containsExactly("data id " + stored.id() + " of 3145728 bytes", "value of 3 bytes");
      assertThat(detail.outputs()).containsExactly("data id " + stored.id());
      assertThat(records.findOrders(consumer.id().toString()).getFirst().inputs())
          .containsExactly("unready id " + producer.id() + ".0");
    }
  }

  @Test
  void aBatchThatOvertakesAnotherWaitsForIt() throws IOException {
    try (LocalServer server = start(StoreKind.MEMORY)) {
      server.submit(JOB, SESSION);
      Thread second =
          Thread.ofPlatform()
              .start(() -> send(server, 2, new Printed(JOB.id(), false, new byte[] {2})));
      await().until(() -> second.getState() == Thread.State.TIMED_WAITING);
      server.exchange(
          SESSION, new Batch<>(1, List.of(new Printed(JOB.id(), false, new byte[] {1}))), 0);
      await().until(() -> !second.isAlive());

      assertThat(server.console(JOB.id(), 0))
          .map(line -> (int) line.printed().bytes()[0])
          .containsExactly(1, 2);
    }
  }

  @Test
  void repeatedCallsCountOnce() throws IOException {
    try (LocalServer server = start(StoreKind.MEMORY)) {
      server.submit(JOB, SESSION);
      server.submit(JOB, SESSION);
      send(server, 1, new Report.Counted(JOB.id(), "f", 1, 1));
      send(server, 1, new Report.Counted(JOB.id(), "f", 1, 1));
      assertThat(server.jobs()).singleElement().extracting(Records.Job::ordersRun).isEqualTo(1L);
      assertThat(server.receive(SESSION, 0)).isEqualTo(server.receive(SESSION, 0));
    }
    assertThat(directory().hasDatabase()).isFalse();
  }

  @Test
  void afterARestartASubmittedJobStartsAgainAndAnAttachedOneWaitsForItsRun() throws IOException {
    JobSpec attached = Examples.job(2, "UTC");
    try (LocalServer server = start(StoreKind.H2)) {
      server.submit(JOB, null);
      send(server, 1, new Report.Appetite(1, 1, 0, false));
      // More than one statement's worth, and more than one page.
      send(
          server,
          2,
          LongStream.range(0, 5_010)
              .mapToObj(i -> new Report.Published(MAIN_EPOCH, Examples.order(ROOT, i)))
              .toArray(Report[]::new));
      server.submit(attached, SESSION);
    }
    try (LocalServer server = start(StoreKind.H2)) {
      send(server, 1, new Report.Appetite(1, 1, 0, false));
      await().until(() -> !server.receive(SESSION, 0).messages().isEmpty());
      assertThat(server.receive(SESSION, 0).messages())
          .containsExactly(
              new Command.Open(JOB),
              new Command.Capacity(JOB.id(), 0),
              new Command.Assign(JOB.id(), MAIN_EPOCH, JOB.mainOrder().asOf(true, false), 0));
      assertThat(server.obstacle(attached.id())).startsWith("its run process");
      assertThat(server.jobs())
          .extracting(Records.Job::state)
          .containsExactly(JobState.RUNNING, JobState.RUNNING);
      List<Records.Order> page = server.orders(JOB.id(), 0);
      assertThat(page).hasSize(5_000).allMatch(order -> order.state() == OrderState.CANCELLED);
      assertThat(server.orders(JOB.id(), page.getLast().position()))
          .hasSize(12)
          .last()
          .extracting(Records.Order::state)
          .isEqualTo(OrderState.RUNNING);
    }
  }

  @Test
  void aStoreOfALaterFormatIsRefusedAndLeftAlone() throws Exception {
    start(StoreKind.H2).close();
    try (Connection connection =
            DriverManager.getConnection("jdbc:h2:" + home.resolve("server/store"));
        Statement statement = connection.createStatement()) {
      statement.execute("UPDATE schema_version SET version = 99");
    }
    for (int i = 0; i < 2; i++) {
      assertThatThrownBy(() -> start(StoreKind.H2)).hasMessageContaining("has format 99");
    }
  }

  /** The file was written by the first release. Every later one must read it whole. */
  @Test
  void aStoreOfFormatOneStillOpens() throws IOException {
    Files.createDirectories(directory().path());
    try (InputStream fixture = getClass().getResourceAsStream("store/format-1.mv.db")) {
      Files.copy(fixture, directory().path().resolve("store.mv.db"));
    }
    try (LocalServer server = start(StoreKind.H2)) {
      List<Records.Job> jobs = server.jobs();
      assertThat(jobs)
          .map(
              job -> job.name() + " " + job.arguments() + " " + job.state() + " " + job.ordersRun())
          .containsExactly(
              "Kept.java [6] FINISHED 0", "Kept.java [] FAILED 3", "Kept.java [7] QUEUED 0");
      assertThat(jobs.getFirst().ending().result()).isEqualTo("12");
      Records.Job failed = jobs.get(1);
      assertThat(server.console(failed.id(), 0).getFirst().printed().bytes())
          .asString(UTF_8)
          .startsWith("8\n");
      List<Records.Order> orders = server.orders(failed.id(), 0);
      assertThat(orders)
          .map(order -> order.procedure() + " " + order.site() + " " + order.state())
          .containsExactly(
              "Kept.main  FAILED",
              "Kept.twice(I)I Kept.java:6 FINISHED",
              "Kept.twice(I)I Kept.java:6 FINISHED",
              "Kept.fail([D)V Kept.java:7 FAILED");
      assertThat(server.findOrders(orders.get(2).id().toString()).getFirst().inputs())
          .containsExactly("unready id " + orders.get(1).id() + ".0");
      Records.OrderDetail last = server.findOrders(orders.getLast().id().toString()).getFirst();
      assertThat(last.inputs().getFirst()).startsWith("data id ");
      assertThat(last.outputs()).containsExactly("failure");
      assertThat(last.order().failure()).contains("IllegalStateException: kept");
    }
  }

  private StoreDirectory directory() {
    return new StoreDirectory(home.resolve("server"));
  }

  private LocalServer start(StoreKind kind) throws IOException {
    LocalServer server =
        new LocalServer(
            directory(),
            kind,
            new DataDirectory(home.resolve("code")),
            new ResultCache(home.resolve("cache")));
    server.join(new Hello("client", SESSION, 0, 0, null, 0));
    return server;
  }

  private static void send(LocalServer server, long number, Report... reports) {
    server.send(SESSION, new Batch<>(number, List.of(reports)));
  }
}
