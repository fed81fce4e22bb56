package dev.behest.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Place;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.server.book.Event;
import dev.behest.server.store.Store;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import dev.behest.server.store.StoredRecords;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the server keeps through restarts and lost runs, and what it lets go. */
class RecoveryTest {
  private static final int FLOOD = 10_000;
  private static final long RUN = 5;
  private static final long NEXT_RUN = 6;
  private static final long MAIN_EPOCH = 1;
  private static final JobSpec JOB = Examples.job(1, "UTC");
  private static final OrderId ROOT = OrderId.root(JOB.id());
  private static final DataId FINGERPRINT = DataId.of(new byte[] {1});
  private static final Payload SMALL = new Payload.Inline(new byte[] {4, 2});

  private static final List<PortionTime> PORTIONS =
      List.of(
          new PortionTime(false, "before Main.java:3", null, 2, 10),
          new PortionTime(true, "Main.java:3", "A 'GPU'", 2, 5_000_000_000L));
  private static final JobSpec NEEDY =
      new JobSpec(
          new JobId(9),
          "Needy",
          List.of(),
          List.of(),
          new JobSpec.Entry("demo.Main", "demo.Main.f()V", List.of(), 3, Needs.DEVICE),
          JOB.settings(),
          JOB.device(),
          false);

  @TempDir Path home;
  private long batches;

  @Test
  void keptResultsOutliveTheServerUntilTheirParentsOwnIsKept() throws IOException {
    OrderId parent = ROOT.child(0);
    Kept ancestor = new Kept.Ancestor(parent);
    Kept crash = new Kept.Crash(ROOT.child(1), FINGERPRINT, "It exited.");
    List<Kept> below =
        LongStream.range(0, 1_010).mapToObj(i -> result(parent.child(i), SMALL)).toList();
    try (LocalServer server = startRun()) {
      send(server, keep(ROOT, ancestor), keep(ROOT, crash));
      send(server, below.stream().map(kept -> keep(parent, kept)).toArray(Report[]::new));
    }
    try (LocalServer server = start()) {
      assertThat(kept(server, ROOT)).containsExactly(ancestor, crash);
      assertThat(kept(server, parent)).usingRecursiveComparison().isEqualTo(below);
      Report own = new Report.Keep(JOB.id(), MAIN_EPOCH, ROOT, result(parent, SMALL), true);
      send(server, own);
      assertThat(kept(server, ROOT)).hasSize(3);
      assertThat(kept(server, parent)).as("which a new attempt may be reusing").hasSize(1_010);
      server.reattach(JOB, RUN, MAIN_EPOCH);
      send(server, own);
      assertThat(kept(server, parent)).isEmpty();
    }
  }

  @Test
  void aCommittedRowIsInTheFileThatAKillWouldLeave() throws IOException {
    Path file = home.resolve("server/store.mv.db");
    byte[] leftByAKill;
    try (LocalServer server = startRun()) {
      send(server, keep(ROOT, result(ROOT.child(0), SMALL)));
      assertThat(kept(server, ROOT)).hasSize(1);
      leftByAKill = Files.readAllBytes(file);
    }
    Files.write(file, leftByAKill);
    try (LocalServer server = start()) {
      assertThat(kept(server, ROOT)).map(Kept::id).containsExactly(ROOT.child(0));
    }
  }

  @Test
  void aKeptResultWhoseValueWasDamagedIsLeftOut() throws IOException {
    Payload.Stored damaged;
    try (LocalServer server = startRun()) {
      damaged = upload(server, 1);
      send(
          server,
          keep(ROOT, result(ROOT.child(0), damaged)),
          keep(ROOT, result(ROOT.child(1), upload(server, 2))));
    }
    Files.write(fileOf(damaged), new byte[3]);
    try (LocalServer server = start()) {
      assertThat(kept(server, ROOT)).map(Kept::id).containsExactly(ROOT.child(1));
    }
  }

  @Test
  void aRunReattachesAfterARestartAndEndsItsJob() throws IOException {
    startRun().close();
    Ending ending = Ending.exited(0);
    try (LocalServer server = start()) {
      assertThat(server.reattach(JOB, RUN, MAIN_EPOCH)).isNull();
      assertThat(server.reattach(JOB, RUN, MAIN_EPOCH)).isNull();
      assertThat(server.receive(RUN, 0).messages()).noneMatch(Command.Assign.class::isInstance);
      send(server, new Report.Ended(MAIN_EPOCH, ending));
    }
    try (LocalServer server = start()) {
      assertThat(server.reattach(JOB, RUN, MAIN_EPOCH)).isEqualTo(ending);
      assertThatThrownBy(() -> server.resume(JOB, RUN)).hasMessageContaining("has finished");
    }
  }

  @Test
  void aRunThatNeverGotItsMainOrderGetsItBySubmittingAgain() throws IOException {
    startRun().close();
    try (LocalServer server = start()) {
      server.submit(JOB, RUN);
      server.submit(JOB, RUN);
      assertThat(server.receive(RUN, 0).messages())
          .filteredOn(Command.Assign.class::isInstance)
          .hasSize(1);
      server.cancel(JOB.id());
    }
    try (LocalServer server = start()) {
      assertThatThrownBy(() -> server.submit(JOB, RUN)).hasMessageContaining("was cancelled");
    }
  }

  @Test
  void aRunDoesNotGetBackAJobThatWasResumedWithAnotherProgram() throws IOException {
    startRun().close();
    try (LocalServer server = start()) {
      server.resume(Examples.job(1, "Asia/Tokyo"), RUN);
    }
    try (LocalServer server = start()) {
      assertThat(server.reattach(JOB, RUN, MAIN_EPOCH).failure()).contains("resumed");
    }
  }

  @Test
  void aRunThatWasTakenForLostGetsItsJobBack() throws IOException {
    try (LocalServer server = startRun()) {
      server.join(new Hello("run", NEXT_RUN, 0, 0, JOB.id(), MAIN_EPOCH));
      assertThat(server.status(JOB.id()).job().ending()).isEqualTo(Ending.runLost());
      assertThat(server.reattach(JOB, NEXT_RUN, MAIN_EPOCH)).isNull();
      assertThat(server.status(JOB.id()).job().state()).isEqualTo(JobState.RUNNING);
    }
  }

  @Test
  void aCancelledRunResumesWithItsPastAndNewSettings() throws IOException {
    JobSpec changed = Examples.job(1, "Asia/Tokyo");
    try (LocalServer server = startRun()) {
      send(server, keep(ROOT, result(ROOT.child(0), upload(server, 1))));
      server.join(new Hello("next", NEXT_RUN, 0, 0, null, 0));
      assertThatThrownBy(() -> server.resume(JOB, NEXT_RUN)).hasMessageContaining("still running");
      server.leave(RUN);
    }
    try (LocalServer server = start()) {
      server.awaitChores();
      assertThat(server.specOfRun(JOB.id())).isEqualTo(JOB);
      server.resume(changed, RUN);
      assertThat(server.receive(RUN, 0).messages())
          .contains(
              new Command.Open(changed),
              new Command.Assign(JOB.id(), MAIN_EPOCH, JOB.mainOrder().asOf(true, false), 0));
      assertThat(kept(server, ROOT)).hasSize(1);
      assertThat(server.specOfRun(JOB.id())).isEqualTo(changed);

      server.join(new Hello("first", NEXT_RUN, 0, 0, JOB.id(), MAIN_EPOCH));
      assertThat(server.reattach(JOB, NEXT_RUN, MAIN_EPOCH).failure()).contains("resumed");
    }
  }

  @Test
  void aRepeatOfResumingDoesNotStartAFailedJobAgain() throws IOException {
    startRun().close();
    try (LocalServer server = start()) {
      server.resume(JOB, RUN);
      send(server, new Report.Ended(MAIN_EPOCH, Ending.exited(3)));
      server.resume(JOB, RUN);
      assertThat(server.status(JOB.id()).job().ending()).isEqualTo(Ending.exited(3));
    }
  }

  @Test
  void aSubmittedJobCannotBeResumed() throws IOException {
    try (LocalServer server = start()) {
      server.submit(JOB, null);
      assertThat(server.specOfRun(JOB.id())).isNull();
      assertThatThrownBy(() -> server.resume(JOB, RUN)).hasMessageContaining("no record of a run");
    }
  }

  @Test
  void aLateCopyOfJoiningDoesNotBringASessionBack() throws IOException {
    try (LocalServer server = start()) {
      send(server, new Report.Appetite(1, 1, 0, false));
      server.join(new Hello("run", NEXT_RUN, 0, 0, null, 0));
      server.join(new Hello("run", RUN, 0, 0, null, 0));
      assertThatThrownBy(() -> server.receive(RUN, 0))
          .isInstanceOf(RefusedException.UnknownSession.class);
      assertThat(server.clients()).hasSize(1);
    }
  }

  @Test
  void purgingDeletesEveryRowButNeverFreesANumber() throws Exception {
    try (LocalServer server = startRun()) {
      Payload.Stored large = upload(server, 1);
      send(
          server,
          new Report.Published(MAIN_EPOCH, Examples.order(ROOT, 0, large)),
          new Report.Published(MAIN_EPOCH, Examples.order(ROOT, 1)),
          new Report.Appetite(3, 3, 0, false));
      send(
          server,
          new Report.Finished(MAIN_EPOCH + 1, Examples.success(large)),
          new Report.Finished(MAIN_EPOCH + 2, new Outcome.Failed("no", null, null)),
          keep(ROOT, result(ROOT.child(0), large)),
          new Printed(JOB.id(), false, new byte[1]),
          new Report.Counted(JOB.id(), "f", 1, 1));
      server.purge(JOB.id());
      assertThat(server.jobs()).hasSize(1);
      server.cancel(JOB.id());
    }
    List<String> tables =
        List.of(
            "jobs",
            "orders",
            "order_blocks",
            "unready_ids",
            "data_ids",
            "counts",
            "console",
            "kept",
            "kept_values");
    for (String table : tables) {
      assertThat(query("SELECT COUNT(*) FROM " + table)).as(table).isPositive();
    }
    try (LocalServer server = start()) {
      server.purge(JOB.id());
      server.purge(JOB.id());
      server.awaitChores();
    }
    for (String table : tables) {
      assertThat(query("SELECT COUNT(*) FROM " + table)).as(table).isZero();
    }
    assertThat(directory().values()).isEmptyDirectory();
    try (LocalServer server = start()) {
      server.submit(Examples.job(2, "UTC"), null);
    }
    assertThat(query("SELECT number FROM jobs")).isEqualTo(2);
  }

  @Test
  void aSweepFreesOnlyWhatNobodyHasAUseFor() throws IOException {
    try (LocalServer server = startRun()) {
      Payload.Stored unused = upload(server, 1);
      Payload.Stored held = upload(server, 2);
      Payload.Stored input = upload(server, 3);
      Payload.Stored kept = upload(server, 4);
      send(
          server,
          new Report.Published(MAIN_EPOCH, Examples.order(ROOT, 0, input)),
          keep(ROOT, result(ROOT.child(1), kept)));
      server.jobs();
      for (int i = 0; i < 5; i++) {
        server.chores().sweepValues();
      }
      assertThat(fileOf(unused)).as("while the client has not answered").exists();
      for (int i = 0; i < 3; i++) {
        send(server, new Report.Holding(List.of(held.id())));
        server.chores().sweepValues();
      }
      assertThat(fileOf(unused)).doesNotExist();
      assertThat(fileOf(held)).exists();
      assertThat(fileOf(input)).exists();
      assertThat(Files.exists(fileOf(kept)))
          .isEqualTo(!new JobValues(home, Place.ON_SERVER).isShortOfSpace());
    }
  }

  @Test
  void theCacheServesALaterJobAndDropsADamagedEntry() throws IOException {
    JobSpec later = Examples.job(2, "UTC");
    List<Payload> outputs;
    Payload.Stored large;
    try (LocalServer server = startRun()) {
      large = upload(server, 1);
      outputs = List.of(SMALL, large);
      assertThat(server.readCache(JOB.id(), FINGERPRINT)).isNull();
      server.writeCache(JOB.id(), FINGERPRINT, outputs);
      server.writeCache(JOB.id(), FINGERPRINT, outputs);
      send(server, new Report.Ended(MAIN_EPOCH, Ending.exited(0)));
    }
    try (LocalServer server = start()) {
      server.submit(later, RUN);
      assertThat(server.readCache(later.id(), FINGERPRINT))
          .usingRecursiveComparison()
          .isEqualTo(outputs);
      assertThat(Examples.download(server, later.id(), large)).isEqualTo(bytes(1));

      Path entry = home.resolve("cache").resolve(FINGERPRINT.hex());
      Files.write(entry.resolve("001-" + large.id()), new byte[3]);
      assertThat(server.readCache(later.id(), FINGERPRINT)).isNull();
      assertThat(entry).doesNotExist();
    }
  }

  @Test
  void aStoreOfFormatOneMigratesWithAllItsRows() throws Exception {
    copyFixture("format-1");
    List<String> tables = List.of("jobs", "orders", "unready_ids", "data_ids", "counts", "console");
    Map<String, Long> before = new HashMap<>();
    for (String table : tables) {
      before.put(table, query("SELECT COUNT(*) FROM " + table));
    }
    new Store(directory(), StoreKind.H2, 0).close();
    assertThat(query("SELECT version FROM schema_version")).isEqualTo(6);
    for (String table : tables) {
      assertThat(query("SELECT COUNT(*) FROM " + table)).as(table).isEqualTo(before.get(table));
    }
    try (LocalServer server = start()) {
      server.purge(server.jobs().getFirst().id());
      server.submit(JOB, RUN);
      send(server, keep(ROOT, result(ROOT.child(0), SMALL)));
      assertThat(kept(server, ROOT)).hasSize(1);
      assertThat(server.jobs()).hasSize(3);
    }
  }

  /** The file has a run that was cut off, and a purged job. Every later version must read it. */
  @Test
  void aStoreOfFormatTwoStillOpens() throws Exception {
    copyFixture("format-2");
    try (LocalServer server = start()) {
      Payload.Stored large = upload(server, 1);
      assertThat(server.specOfRun(JOB.id())).isEqualTo(JOB);
      assertThat(server.jobs()).map(Records.Job::state).containsExactly(JobState.RUNNING);
      assertThat(kept(server, ROOT))
          .containsExactly(
              new Kept.Ancestor(ROOT.child(0)),
              new Kept.Crash(ROOT.child(1), FINGERPRINT, "It exited."),
              result(ROOT.child(2), large));
      assertThat(kept(server, ROOT.child(0)))
          .usingRecursiveComparison()
          .isEqualTo(List.of(result(ROOT.child(0).child(0), SMALL)));
      server.resume(JOB, RUN);
      server.submit(Examples.job(3, "UTC"), null);
    }
    assertThat(query("SELECT MAX(number) FROM jobs")).isEqualTo(3);
    assertThat(query("SELECT COUNT(*) FROM kept_values")).isEqualTo(1);
  }

  @Test
  void keepsPortionsAndTheNeedOfADevice() throws Exception {
    try (LocalServer server = startRun()) {
      server.submit(NEEDY, null);
      send(
          server,
          new Report.Spent(MAIN_EPOCH, ROOT, PORTIONS),
          new Report.Ended(MAIN_EPOCH, Ending.exited(0)));
    }
    assertHasPortionsAndNeed();
  }

  /** The file is what the test above wrote. Every later version must read it. */
  @Test
  void aStoreOfFormatThreeStillOpens() throws Exception {
    copyFixture("format-3");
    assertHasPortionsAndNeed();
  }

  private void assertHasPortionsAndNeed() throws Exception {
    try (Store store = new Store(directory(), StoreKind.H2, 0)) {
      assertThat(store.unfinished()).map(Event.Restored::job).containsExactly(NEEDY);
    }
    try (LocalServer server = start()) {
      assertThat(server.findOrders(ROOT.toString()).getFirst().portions()).isEqualTo(PORTIONS);
    }
  }

  /** They end out of order, in several groups, and every hundredth has a row to itself. */
  @Test
  void finishedOrdersAreReadBackInOrderFromTheirBlocks() throws Exception {
    try (LocalServer server = startRun()) {
      for (int start = 0; start < FLOOD; start += 1000) {
        List<Report> published = new ArrayList<>();
        List<Report> finished = new ArrayList<>();
        for (int i = start; i < start + 1000; i++) {
          published.add(new Report.Published(MAIN_EPOCH, Examples.order(ROOT, i, SMALL)));
          finished.addFirst(
              new Report.Finished(
                  MAIN_EPOCH + 1 + i,
                  i % 100 == 0 ? new Outcome.Failed("no", null, null) : Examples.success(SMALL)));
        }
        published.add(new Report.Appetite(FLOOD + 1, FLOOD + 1, 0, false));
        send(server, published.toArray(Report[]::new));
        send(server, finished.toArray(Report[]::new));
        server.jobs();
      }
    }
    assertThat(query("SELECT COUNT(*) FROM order_blocks")).isGreaterThan(16);
    assertHasFlood();
  }

  /** The file is what the test above wrote. Every later version must read it. */
  @Test
  void aStoreOfFormatFourStillOpens() throws Exception {
    copyFixture("format-4");
    assertHasFlood();
  }

  private void assertHasFlood() throws Exception {
    try (Store store = new Store(directory(), StoreKind.H2, 0)) {
      List<Records.Order> all = new ArrayList<>();
      for (List<Records.Order> page = store.records().orders(JOB.id(), 0);
          !page.isEmpty();
          page = store.records().orders(JOB.id(), all.getLast().position())) {
        all.addAll(page);
      }
      assertThat(all).hasSize(1 + FLOOD);
      for (int i = 0; i < FLOOD; i++) {
        Records.Order order = all.get(1 + i);
        assertThat(List.of(order.id(), order.parent(), order.client(), order.state()))
            .containsExactly(
                ROOT.child(i), ROOT, "run", i % 100 == 0 ? OrderState.FAILED : OrderState.FINISHED);
        assertThat(order.ended()).isBetween(order.started(), all.getFirst().recorded() + 600_000);
      }
      Records.OrderDetail last =
          store.records().findOrders(ROOT.child(FLOOD - 1).toString()).getFirst();
      assertThat(last.order()).isEqualTo(all.getLast());
      assertThat(last.outputs()).isEqualTo(last.inputs()).hasSize(1);
      assertThat(store.records().findOrders("a")).hasSize(2);
      assertThat(store.unfinished().getFirst().position()).isGreaterThan(all.getLast().position());
    }
  }

  @Test
  void anOlderStoreIsReadWithoutMigrating() throws Exception {
    copyFixture("format-2");
    try (StoredRecords records = StoredRecords.read(directory())) {
      assertThat(records.findOrders(ROOT.toString()).getFirst().portions()).isEmpty();
    }
  }

  private StoreDirectory directory() {
    return new StoreDirectory(home.resolve("server"));
  }

  private LocalServer start() throws IOException {
    LocalServer server =
        new LocalServer(
            directory(),
            StoreKind.H2,
            new DataDirectory(home.resolve("code")),
            new ResultCache(home.resolve("cache")));
    server.join(new Hello("run", RUN, 0, 0, null, 0));
    batches = 0;
    return server;
  }

  private LocalServer startRun() throws IOException {
    LocalServer server = start();
    server.submit(JOB, RUN);
    return server;
  }

  private void copyFixture(String name) throws IOException {
    Files.createDirectories(directory().path());
    try (InputStream fixture = getClass().getResourceAsStream("store/" + name + ".mv.db")) {
      Files.copy(fixture, directory().path().resolve("store.mv.db"));
    }
  }

  /** The server must be closed. */
  private long query(String sql) throws SQLException {
    try (Connection connection =
            DriverManager.getConnection("jdbc:h2:" + home.resolve("server/store"));
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      assertThat(rows.next()).isTrue();
      return rows.getLong(1);
    }
  }

  private void send(LocalServer server, Report... reports) {
    server.send(RUN, new Batch<>(++batches, List.of(reports)));
  }

  private Path fileOf(Payload.Stored value) {
    return new JobValues(directory().values(), Place.ON_SERVER)
        .directory(JOB.id())
        .path(value.id());
  }

  private static Payload.Stored upload(LocalServer server, int which) throws IOException {
    byte[] bytes = bytes(which);
    Examples.upload(server, JOB.id(), bytes);
    return new Payload.Stored(DataId.of(bytes), bytes.length);
  }

  private static byte[] bytes(int which) {
    return new byte[Payload.INLINE_LIMIT + which];
  }

  private static Kept result(OrderId id, Payload output) {
    return new Kept.Result(id, FINGERPRINT, List.of(output));
  }

  private static Report keep(OrderId parent, Kept order) {
    return new Report.Keep(JOB.id(), MAIN_EPOCH, parent, order, false);
  }

  private static List<Kept> kept(LocalServer server, OrderId parent) {
    List<Kept> all = new ArrayList<>();
    long after = 0;
    for (Kept.Page page = server.kept(JOB.id(), parent, after);
        page.last() != after;
        page = server.kept(JOB.id(), parent, after)) {
      all.addAll(page.orders());
      after = page.last();
    }
    return all;
  }
}
