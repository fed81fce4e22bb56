package dev.behest.admin.plan;

import static dev.behest.admin.graph.Sketch.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Sketch;
import dev.behest.admin.graph.Value;
import dev.behest.protocol.trace.Work;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Replays whose times are worked out here. Messages and first orders add a little. */
class ReplayTest {
  private final Sketch job = new Sketch();

  @Test
  void independentOrdersGoInWaves() {
    job.main.work(2);
    IntStream.range(0, 12).forEach(_ -> job.main.call("part").work(1));
    assertSeconds(new Cluster(1, 1, 0, 1, 1e6, 0), 14);
    assertSeconds(new Cluster(5, 1, 0, 1, 1e6, 0), 5);
    assertSeconds(new Cluster(3, 2, 0, 1, 1e6, 0), 4);
    assertSeconds(new Cluster(10_000, 1, 0, 1, 1e6, 0), 3);
  }

  @Test
  void aRecursionSpreadsAsItsClientsAreAskedToShare() {
    halve(job.main.call("halve"), 5);
    assertSeconds(new Cluster(1, 4, 0, 1, 1e6, 0), 80);
    assertSeconds(new Cluster(8, 2, 0, 1, 1e6, 0), 20);
    assertSeconds(new Cluster(32, 1, 0, 1, 1e6, 0), 10);
  }

  /** The first consumer stays with the value, and the other three share its client's link. */
  @Test
  void transfersShareALinkAndASiteKeepsThemOffIt() {
    Sketch.Order table = job.main.call("table").work(1).gives(3);
    IntStream.range(0, 4).forEach(_ -> job.main.call("use", table).work(100));
    assertSeconds(new Cluster(4, 1, 0, 1, 1e6, 0), 1 + 9 + 100);
    assertSeconds(new Cluster(4, 1, 0, 1, 1e6, 1), 1 + 100);
  }

  @Test
  void anOutputThatCannotStayGoesToTheStoreFirst() {
    job.main.call("use", job.main.call("dice").work(1).gives(3).sendsToStore()).work(1);
    Cluster cluster = new Cluster(1, 1, 0, 1, 1e6, 0);
    assertSeconds(cluster, 1 + 3 + 1);
    assertThat(Optimizer.of(job.graph(), cluster).before.finish()).isEqualTo(nanos(5));
  }

  @Test
  void pPortionsUseTheirClientsSlotsOrItsDevice() {
    job.main.call("kernel").work(new Work(nanos(9), nanos(8), nanos(8), 0, 0, Work.Folded.NONE));
    assertSeconds(new Cluster(8, 1, 0, 16, 1e6, 0), 9);
    assertSeconds(new Cluster(1, 4, 0, 16, 1e6, 0), 3);
    assertSeconds(new Cluster(1, 4, 1, 16, 1e6, 0), 1.5);
  }

  @Test
  void shortOrdersSpreadOnlyAsFarAsTheyAreIndependent() {
    job.main.work(new Work(0, 0, 0, 0, 0, new Work.Folded(1000, nanos(8), nanos(1), 1)));
    assertSeconds(new Cluster(2, 1, 0, 1, 1e6, 0), 4);
    assertSeconds(new Cluster(100, 1, 0, 1, 1e6, 0), 1);
  }

  @Test
  void theCurveSaysWhereMoreStopHelping() {
    IntStream.range(0, 13).forEach(_ -> job.main.call("part").work(100));
    Cluster cluster = new Cluster(1, 1, 0, 1, 1e6, 0);
    Curve curve =
        Curve.of(
            job.graph(),
            cluster,
            new Curve.Point(1, Replay.of(job.graph(), cluster).nanos(), true));
    assertThat(curve.enough().clients()).isEqualTo(13);
    assertThat(curve.points().getLast().clients()).isEqualTo(10_000);
    assertThat(curve.speedUp(curve.points().getLast())).isBetween(12.9, 13.0);
  }

  @Test
  void everyRandomGraphEndsWithinItsBounds() {
    for (int seed = 0; seed < 400; seed++) {
      RatedGraph graph = RandomJobs.of(seed);
      Cluster cluster =
          new Cluster(
              1 + seed % 7 * (seed % 11),
              1 + seed % 3,
              0,
              1,
              seed % 2 == 0 ? 1e6 : 1e9,
              seed % 5 == 4 ? 1 : 0);
      Replay.Prediction replay = Replay.of(graph, cluster);
      long onSlots = graph.work() - graph.main().work();
      long outputs =
          graph.vertices().stream()
              .flatMap(order -> order.outputs.stream())
              .mapToLong(Value::bytes)
              .sum();
      long inTurn =
          graph.work()
              + graph.span()
              + Math.round(
                  1e9 * (outputs + replay.bytesMoved()) / Math.min(300e6, cluster.bytesASecond()));
      assertThat(replay.nanos())
          .as("seed " + seed)
          .isBetween(
              Math.max(graph.span(), onSlots / cluster.allSlots()),
              inTurn + nanos(0.105) * graph.vertices().size());
    }
  }

  private static void halve(Sketch.Order order, int levels) {
    if (levels == 0) {
      order.work(10);
      return;
    }
    Sketch.Order left = order.call("halve");
    Sketch.Order right = order.call("halve");
    halve(left, levels - 1);
    halve(right, levels - 1);
    order.await(left).await(right);
  }

  private void assertSeconds(Cluster cluster, double expected) {
    assertThat(Replay.of(job.graph(), cluster).nanos() / 1e9)
        .isBetween(expected, expected + 0.15 + expected / 20);
  }
}
