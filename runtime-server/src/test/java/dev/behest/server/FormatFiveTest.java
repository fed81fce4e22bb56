package dev.behest.server;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.Batch;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Place;
import dev.behest.protocol.Report;
import dev.behest.protocol.Shelved;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.server.book.Event;
import dev.behest.server.store.Store;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shelf, access patterns, needs, and kept results that name files. */
class FormatFiveTest {
  private static final long RUN = 1;
  private static final JobSpec JOB = Examples.job(1, "UTC");
  private static final OrderId ROOT = OrderId.root(JOB.id());
  private static final byte[] CONTENT = {1, 2, 3};
  private static final Payload.Stored STORED =
      new Payload.Stored(DataId.of(CONTENT), CONTENT.length);
  private static final Kept FILED =
      new Kept.Result(
          ROOT.child(0),
          STORED.id(),
          List.of(
              new Payload.Filed(
                  new Payload.Inline(new byte[0]),
                  new Payload.Inline(CONTENT),
                  List.of(STORED),
                  false)));
  private static final AccessPattern PATTERN =
      new AccessPattern(
          "demo.Main.f(I)I",
          "in",
          9,
          8,
          1,
          List.of(
              new AccessPattern.Area(AccessPattern.Kind.SEQUENTIAL_DOWN, 1, 2, 3, 4, 5, 6, 0.25)));
  private static final Shelved ITEM =
      new Shelved(
          new Place(Place.ON_SERVER, new JobId(77)),
          Shelved.Role.PUT,
          null,
          "a 'name'",
          new byte[] {9},
          List.of(STORED),
          true);
  private static final JobSpec NEEDY =
      new JobSpec(
          new JobId(2),
          "Needy",
          List.of(),
          List.of(),
          new JobSpec.Entry("demo.Main", null, List.of(), 3, new Needs(false, 5, List.of("a"))),
          JOB.settings(),
          JOB.device(),
          false);

  @TempDir Path home;

  @Test
  void allOutlivesTheServer() throws IOException {
    try (LocalServer server = start(StoreKind.H2)) {
      server.join(new Hello("run", RUN, 0, 0, null, 0));
      server.submit(JOB, RUN);
      server.submit(NEEDY, null);
      server.shelve(ITEM);
      Examples.upload(server, ITEM.place().space(), CONTENT);
      server.send(
          RUN,
          new Batch<>(
              1,
              List.of(
                  new Report.Keep(JOB.id(), 1, ROOT, FILED, false),
                  new Report.Accessed(JOB.id(), PATTERN))));
    }
    assertHasAll();

    // Neither kind of server may take the item's space for one that a job has left.
    for (StoreKind kind : List.of(StoreKind.MEMORY, StoreKind.H2)) {
      try (LocalServer server = start(kind)) {
        server.chores().cleanUpSoon();
        server.awaitChores();
      }
    }
    try (LocalServer server = start(StoreKind.H2)) {
      assertThat(
              Examples.download(
                  server, requireNonNull(server.locate("", STORED).shelf()).space(), STORED))
          .isEqualTo(CONTENT);
    }
  }

  /** The file is what the test above wrote. Every later version must read it. */
  @Test
  void aStoreOfFormatFiveStillOpens() throws IOException {
    try (InputStream fixture = getClass().getResourceAsStream("store/format-5.mv.db")) {
      Files.copy(fixture, Files.createDirectories(directory().path()).resolve("store.mv.db"));
    }
    assertHasAll();
  }

  private void assertHasAll() throws IOException {
    try (Store store = new Store(directory(), StoreKind.H2, 0)) {
      assertThat(store.shelf()).usingRecursiveComparison().isEqualTo(List.of(ITEM));
      assertThat(store.kept(JOB.id(), ROOT, 0).orders())
          .usingRecursiveComparison()
          .isEqualTo(List.of(FILED));
      assertThat(store.keptValues(JOB.id())).containsExactly(STORED.id());
      assertThat(store.records().patterns(JOB.id())).containsExactly(PATTERN);
      assertThat(store.unfinished()).extracting(Event.Restored::job).containsExactly(JOB, NEEDY);
    }
  }

  private StoreDirectory directory() {
    return new StoreDirectory(home.resolve("server"));
  }

  private LocalServer start(StoreKind kind) throws IOException {
    return new LocalServer(
        directory(),
        kind,
        new DataDirectory(home.resolve("code")),
        new ResultCache(home.resolve("cache")));
  }
}
