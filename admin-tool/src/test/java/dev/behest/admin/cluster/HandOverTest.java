package dev.behest.admin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.client.Client;
import dev.behest.protocol.Records;
import dev.behest.protocol.Traffic;
import java.io.IOException;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large values that stay where they were made, and what happens when that place is lost. */
class HandOverTest {
  /** A little less than a value's encoded size. */
  private static final long SIZE = 8L << 20;

  /** {@code main} pauses twice between its two parts, and once more at its end. */
  private static final String PROGRAM =
      """
      import dev.behest.*;
      import java.util.*;
      import java.util.concurrent.CyclicBarrier;
      class Main {
        static double[] filled(double each) {
          double[] row = new double[1 << 20];
          Arrays.fill(row, each);
          return row;
        }
        @Order static double[] make(int each) { return filled(each); }
        @Order static double[] chance() { return filled(CHANCE); }
        @Order static double[] pass(int each) { return make(each); }
        @Order static double[] next(double[] row) { return filled(row[0] + 1); }
        @Order static double last(double[] row) { return row[row.length - 1]; }
        @Order static int length(double[] row) { return row.length; }
        static void pause() throws Exception {
          ((CyclicBarrier) System.getProperties().get("pause")).await();
        }
        public static void main(String[] args) throws Exception {
          BEFORE
          pause();
          pause();
          AFTER
          pause();
          pause();
        }
      }
      """;

  private final CyclicBarrier pause = new CyclicBarrier(2);
  private TestCluster cluster;
  private TestCluster.Run run;
  private Client first;
  private long fromServerAtTheEnd;
  private String chance = "0";

  @BeforeEach
  void start() throws IOException {
    System.getProperties().put("pause", pause);
    cluster = new TestCluster();
    first = cluster.addClient(1);
  }

  @AfterEach
  void stop() throws IOException {
    cluster.close();
    System.getProperties().remove("pause");
  }

  @Test
  void anUnchangedArgumentIsEncodedHashedSentAndDecodedOnce() throws Exception {
    runTo(
        """
        double[] row = filled(2);
        double sum = 0;
        for (int i = 0; i < 30; i++) sum += last(row);
        for (int i = 0; i < 30; i++) System.out.print(last(row) == 2 ? "" : "wrong");
        """,
        "System.out.print(sum + last(new double[1]));");
    goOn();

    assertThat(cluster.traffic(Traffic::encoded) / SIZE).isEqualTo(1);
    assertThat(cluster.traffic(Traffic::hashed) / SIZE).isEqualTo(1);
    assertThat(cluster.traffic(Traffic::fromClients) / SIZE).isEqualTo(1);
    assertThat(cluster.traffic(Traffic::decoded) / SIZE).isEqualTo(1);
    assertThat(cluster.traffic(Traffic::fromServer)).isZero();
    assertThat(finish()).isEqualTo("60.0");
  }

  @Test
  void aChangeBetweenCallsIsSeenHoweverItIsMade() throws Exception {
    runTo(
        """
        double[] row = filled(0);
        double[][] holder = {row};
        Runnable raise = () -> holder[0][row.length - 1] += 100;
        double sum = 0;
        for (int i = 0; i < 12; i++) {
          sum += last(row);
          if (i == 2) row[row.length - 1] = 1;
          if (i == 5) raise.run();
          if (i == 8) Arrays.fill(holder[0], 10_000);
        }
        """,
        "System.out.print(sum);");
    goOn();
    assertThat(finish()).isEqualTo("30306.0");
  }

  @Test
  void aResultGoesStraightToItsReader() throws Exception {
    runTo(
        "Data<double[]> row = Data.of(make(7)); length(row.get());",
        "System.out.print(row.get()[0]);");
    goOn();

    assertThat(finish()).isEqualTo("7.0");
    assertThat(fromServerAtTheEnd).isZero();
    assertThat(runsOf("make")).isEqualTo(1);
  }

  @Test
  void itGoesThroughTheServerIfClientsCannotReachEachOther() throws Exception {
    cluster.isolateLaterClients();
    runTo(
        "double[] made = make(7); made[made.length - 1]++;",
        "System.out.print(made[0] + \" \" + last(made));");
    goOn();

    assertThat(finish()).isEqualTo("7.0 8.0");
    assertThat(fromServerAtTheEnd / SIZE).isEqualTo(2);
    assertThat(runsOf("make")).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"row.get()[0]", "last(row.get())"})
  void aLostResultIsMadeAgain(String use) throws Exception {
    runTo(
        "Data<double[]> row = Data.of(pass(7)); length(row.get());",
        "System.out.print(" + use + ");");
    replaceClient();

    assertThat(finish()).isEqualTo("7.0");
    assertThat(runsOf("pass")).isEqualTo(2);
  }

  @Test
  void ofALongChainOnlyTheLastFewLinksAreMadeAgain() throws Exception {
    runTo(
        """
        Data<double[]> row = Data.of(filled(0));
        for (int i = 0; i < 21; i++) row = Data.of(next(row.get()));
        length(row.get());
        """,
        "System.out.print(last(row.get()));");
    replaceClient();

    assertThat(finish()).isEqualTo("21.0");
    assertThat(runsOf("next")).isBetween(21L, 21L + 8);
  }

  @Test
  void aResultThatComesOutDifferentUnforeseenFailsTheJob() throws Exception {
    chance = "Objects.hashCode(new Object())";
    runTo(
        "Data<double[]> row = Data.of(chance()); double before = last(row.get());",
        "System.out.print(before == last(row.get()));");
    first.leave();
    cluster.addClient(1);
    meet();

    Result result = run.await();
    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).isEmpty();
    assertThat(result.err())
        .contains("Main.chance", "it gave another result when it was run again");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Math.random()",
        "new Random().nextDouble()",
        "System.nanoTime()",
        "UUID.randomUUID().hashCode()",
        "new Object().hashCode()",
        "java.util.concurrent.ThreadLocalRandom.current().nextDouble()",
        "((java.util.function.DoubleSupplier) Math::random).getAsDouble()"
      })
  void aResultThatWouldComeOutDifferentIsSafeOnTheServer(String source) throws Exception {
    chance = source;
    runTo(
        "Data<double[]> row = Data.of(chance()); double before = last(row.get());",
        "System.out.print(before == last(row.get()));");
    replaceClient();

    assertThat(finish()).isEqualTo("true");
    assertThat(runsOf("chance")).isEqualTo(1);
  }

  private void runTo(String before, String after) throws Exception {
    // The last order sends the counts of this process.
    String source =
        PROGRAM
            .replace("CHANCE", chance)
            .replace("BEFORE", before)
            .replace("AFTER", after + " length(new double[0]);");
    run = cluster.start(cluster.compile(source), 0, false);
    meet();
  }

  private void replaceClient() throws Exception {
    first.leave();
    cluster.addClient(1);
    goOn();
  }

  private void goOn() throws Exception {
    meet();
    meet();
    fromServerAtTheEnd = cluster.traffic(Traffic::fromServer);
  }

  private String finish() throws Exception {
    meet();
    Result result = run.await();
    assertThat(result.err()).isEmpty();
    return result.out();
  }

  private void meet() throws Exception {
    pause.await(60, TimeUnit.SECONDS);
  }

  private long runsOf(String procedure) throws IOException {
    return cluster.server().status(run.id).counts().stream()
        .filter(count -> count.procedure().startsWith("Main." + procedure + "("))
        .mapToLong(Records.Count::ran)
        .sum();
  }
}
