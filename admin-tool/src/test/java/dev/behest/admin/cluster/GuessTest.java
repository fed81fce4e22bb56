package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.program.Program;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A guess that is wrong costs only work. */
class GuessTest {
  private static Program program;

  @TempDir private Path root;

  @BeforeAll
  static void compile() throws IOException {
    program = Layout.resource("Guessing");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "writes",
        "writesBelow",
        "writesThroughArgument",
        "writesThroughLambda",
        "writesThroughOverride",
        "initializes",
        "readsWhatTheLoopWrites",
        "readsWhatALambdaWrites",
        "readsWhatAWriterWrites",
        "readsWhatTheLoopSets"
      })
  void whatCouldBeSeenIsNeverStartedEarly(String shape) throws Exception {
    Result plain = PlainJava.run(program, shape, folder());
    TestCluster.Run run = Layout.FOUR_SLOTS.start(program, true, shape, folder());
    assertThat(run.await()).isEqualTo(plain);
    assertThat(run.droppedGuesses()).isZero();
    assertThat(run.claimedGuesses()).isEqualTo(shape.equals("writesThroughArgument") ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Locale.setDefault(n == 1 ? Locale.GERMANY : Locale.US)   | String.format("%.1f", 1.5)
          TimeZone.setDefault(TimeZone.getTimeZone("GMT+" + n))    | "" + java.time.ZoneId.systemDefault()
          properties.put("guessing.setting", "" + n)               | System.getProperty("guessing.setting")
          """)
  void aSettingThatTheLoopChangesIsNotReadEarly(String change, String read) throws Exception {
    Program changing =
        Layout.compile(
            """
            import java.util.*;
            class Main {
              @dev.behest.Order static String read() { return %s; }
              public static void main(String[] args) {
                Map<Object, Object> properties = System.getProperties();
                for (int n = 0; n < 4; n++) { %s; System.out.println(read() + "!"); }
              }
            }
            """
                .formatted(read, change));
    Locale locale = Locale.getDefault();
    TimeZone zone = TimeZone.getDefault();
    try {
      Result plain = PlainJava.run(changing);
      assertThat(Layout.FOUR_SLOTS.start(changing, true).await()).isEqualTo(plain);
    } finally {
      Locale.setDefault(locale);
      TimeZone.setDefault(zone);
    }
  }

  @Test
  void watchingALargeArgumentRunsNoneOfTheProgramsCode() throws Exception {
    Program counting =
        Layout.compile(
            """
            import java.util.*;
            public class Main {
              static int looks;
              static class Key {
                public int hashCode() { looks += 100; return 0; }
                public boolean equals(Object other) { looks++; return true; }
              }
              @dev.behest.Order static int at(int[] large, int i) { return large[i]; }
              public static void main(String[] args) {
                int[] large = new Random(1).ints(20_000).toArray();
                Map<Key, Integer> sums = new HashMap<>();
                for (int i = 0; i < 20; i++) {
                  int found = at(large, i);
                  sums.merge(new Key(), found, Integer::sum);
                }
                System.out.println(looks + " " + sums.values());
              }
            }
            """);
    Result plain = PlainJava.run(counting);
    assertThat(Layout.FOUR_SLOTS.start(counting, true).await()).isEqualTo(plain);
  }

  @Test
  void aClaimedFailureHasPlainJavasTrace() throws Exception {
    Result plain = PlainJava.run(program, "trace", folder());
    for (Layout layout : Layout.values()) {
      TestCluster.Run run = layout.start(program, true, "trace", folder());
      assertThat(run.await()).isEqualTo(plain);
      assertThat(run.claimedGuesses()).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 0})
  void aCallThatNeverHappensLeavesNoLineAndNoFailure(int ownSlots) throws Exception {
    CountDownLatch arrived = new CountDownLatch(2);
    try (TestCluster cluster = ownSlots > 0 ? new TestCluster() : new TestCluster(2, 2);
        Signals _ = new Signals(what -> Signals.pass(arrived, what))) {
      TestCluster.Run run = cluster.start(program, ownSlots, false, "troubled", folder());
      assertThat(run.await()).isEqualTo(new Result("0\n[]\n", "", 0));
      assertThat(cluster.server().orders(run.id, 0))
          .extracting(Records.Order::state)
          .doesNotContain(OrderState.FAILED);
    }
  }

  /**
   * The loop's second call is needed while guesses hold every slot, and the next loop needs all.
   */
  @ParameterizedTest
  @CsvSource({"endless, FOUR_SLOTS", "endless, TWO_CLIENTS", "endlessRecursion, FOUR_SLOTS"})
  void aGuessThatNeverEndsHoldsNothingUp(String shape, Layout layout) throws Exception {
    CountDownLatch arrived = new CountDownLatch(3);
    CountDownLatch together = new CountDownLatch(4);
    try (Signals _ =
        new Signals(what -> Signals.pass(what.equals("meet") ? together : arrived, what))) {
      assertThat(layout.run(program, shape, folder())).isEqualTo(new Result("3\n[]\n", "", 0));
    }
  }

  @Test
  void guessingStopsWhereItKeepsMissing() throws Exception {
    TestCluster.Run run = Layout.FOUR_SLOTS.start(program, false, "missing", folder());
    assertThat(run.await().out()).startsWith("200\n");
    // Each try drops four, so without a rest it would be hundreds.
    assertThat(run.droppedGuesses()).isBetween(1L, 200L);
  }

  @Test
  void guessingStopsWhereOrdersAreTooSmall() throws Exception {
    TestCluster.Run run = Layout.FOUR_SLOTS.start(program, false, "tiny", folder());
    assertThat(run.await().out()).startsWith("50000\n");
    assertThat(run.claimedGuesses()).isBetween(1L, 50_000L);
  }

  @Test
  void guessingRestsWhereCallsOverlapByThemselves() throws Exception {
    Program boxing =
        Layout.compile(
            """
            import dev.behest.*;
            import java.util.*;
            public class Main {
              @Order static int echo(int n) { return n; }
              public static void main(String[] args) {
                List<Data<Integer>> all = new ArrayList<>();
                for (int i = 0; i < 20_000; i++) all.add(Data.of(echo(i)));
                System.out.println(all.stream().mapToInt(Data::get).sum());
              }
            }
            """);
    TestCluster.Run run = Layout.TWO_CLIENTS.start(boxing, false);
    assertThat(run.await().out()).isEqualTo("199990000\n");
    assertThat(run.claimedGuesses()).isLessThan(4_000);
  }

  @Test
  void aLoopIsNotHeldUpWhileItsScoutWorksThroughLongSerialCode() throws Exception {
    Program slowToCall =
        Layout.compile(
            """
            public class Main {
              @dev.behest.Order static long twice(long n) { return 2 * n; }
              static long step(int turns) {
                long sum = 0;
                for (int i = 0; i < turns; i++) sum += i % 7;
                return twice(sum);
              }
              public static void main(String[] args) {
                for (String turns : args) System.out.println(step(Integer.parseInt(turns)));
              }
            }
            """);
    for (String turns : List.of("10", "1000000")) {
      TestCluster.Run run = Layout.FOUR_SLOTS.start(slowToCall, false, turns);
      assertThat(run.await()).isEqualTo(PlainJava.run(slowToCall, turns));
      assertThat(run.claimedGuesses()).isEqualTo(turns.equals("10") ? 1 : 0);
    }
  }

  @Test
  void idsDoNotDependOnHowFarLoopsRanAhead() throws Exception {
    JobId id = JobId.random();
    List<String> serial = finishedOrders(id, "never", 4);
    assertThat(serial).hasSizeGreaterThan(30);
    assertThat(finishedOrders(id, "always", 4)).isEqualTo(serial);
    // On other clients, what ran under a guess is recorded before its fate is known.
    assertThat(finishedOrders(id, "always", 0, 2, 2)).containsAll(serial);
  }

  @Test
  void ordersMapOverlapsCallsWithEffectsAndThrowsTheFirstFailure() throws Exception {
    for (Layout layout : List.of(Layout.FOUR_SLOTS, Layout.TWO_CLIENTS)) {
      CountDownLatch together = new CountDownLatch(4);
      try (Signals _ = new Signals(what -> Signals.pass(together, what))) {
        assertThat(layout.run(program, "ordersMap", folder()))
            .isEqualTo(new Result("call 1\n[made]\n", "", 0));
      }
    }
  }

  private List<String> finishedOrders(JobId id, String ahead, int ownSlots, int... clientSlots)
      throws IOException {
    try (TestCluster cluster = new TestCluster(clientSlots)) {
      TestCluster.Run run =
          cluster.start(
              id, program, ownSlots, true, Map.of("behest.ahead", ahead), "tree", folder());
      assertThat(run.await().err()).isEmpty();
      assertThat(run.claimedGuesses() > 0).isEqualTo(ahead.equals("always") && ownSlots > 0);
      return cluster.server().orders(id, 0).stream()
          .filter(order -> order.state() == OrderState.FINISHED)
          .map(order -> order.id() + " " + order.procedure() + " " + order.site())
          .sorted()
          .toList();
    }
  }

  private String folder() throws IOException {
    return Files.createTempDirectory(root, "run").toString();
  }
}
