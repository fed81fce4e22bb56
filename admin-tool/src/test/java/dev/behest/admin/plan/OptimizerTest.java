package dev.behest.admin.plan;

import static dev.behest.admin.graph.Sketch.nanos;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Sketch;
import dev.behest.protocol.trace.Work;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Plans whose moves are worked out here. Each client has one slot, and a link of 1 MB a second. */
class OptimizerTest {
  private final Sketch job = new Sketch();

  @Test
  void eachSourceStartsASequenceAndEachOrderHasOneFollower() {
    Sketch.Order a = job.main.call("a").work(1);
    Sketch.Order b = job.main.call("b").work(1);
    job.main.call("first", a, b).work(1);
    job.main.call("second", a, b).work(1);
    job.main.call("third", a, b).work(1);
    RatedGraph graph = job.graph();
    Sequences plan = Sequences.initial(graph, cluster(3));
    assertThat(graph.vertices()).map(plan::of).containsExactly(0, 1, 2, 1, 2, 3);
    assertThat(graph.vertices()).map(plan::clientOf).containsExactly(3, 0, 1, 0, 1, 2);
  }

  /** Sequence 1 is idle from 1 s to 4 s, and the job ends at 7 s. */
  @Test
  void o1MovesTheOrderThatFitsIntoTheIdleInterval() {
    Sketch.Order head = job.main.call("head").work(1);
    job.main.call("tail", head, job.main.call("slow").work(4)).work(3);
    job.main.call("fits").work(2);
    job.main.call("tooLong").work(3.5);
    assertThat(outcome(4))
        .isEqualTo("4 sequences, 7.0 s, 0 MB -> [O1 Job.fits 3>1] -> 3 sequences, 7.0 s, 0 MB");
  }

  /** The same interval, but the order cannot start until 3 s, or must end by 2 s. */
  @Test
  void o1MindsWhatAnOrderWaitsForAndWhatWaitsForIt() {
    Sketch.Order head = job.main.call("head").work(1);
    job.main.call("tail", head, job.main.call("slow").work(4)).work(3.5);
    job.main.call("long", job.main.call("urgent").work(2)).work(5.5);
    job.main.call("late", job.main.call("early").work(3)).work(4);
    assertThat(outcome(4)).isEqualTo("4 sequences, 7.5 s, 0 MB -> [] -> 4 sequences, 7.5 s, 0 MB");
  }

  /** Before: 5 s for Q, 3 s to send its output, 1 s to join. After: 1 + 5 + 1. */
  @Test
  void o2MovesAProducerToTheEndOfItsHeaviestEdge() {
    job.main
        .call("join", job.main.call("p").work(1).gives(4), job.main.call("q").work(5).gives(3))
        .work(1);
    assertThat(outcome(2))
        .isEqualTo("2 sequences, 9.0 s, 3 MB -> [O2 Job.q 2>1] -> 1 sequences, 7.0 s, 0 MB");
  }

  @Test
  void o2LeavesAnOrderWhoseInputWeighsMore() {
    Sketch.Order p = job.main.call("p").work(9).gives(4);
    Sketch.Order q = job.main.call("q", job.main.call("r").work(4).gives(3.5)).work(5).gives(3);
    job.main.call("join", p, q).work(1);
    assertThat(outcome(2))
        .isEqualTo("2 sequences, 13.0 s, 3 MB -> [] -> 2 sequences, 13.0 s, 3 MB");
  }

  /** Moving Q would save 2 MB, and end at 11 s. */
  @Test
  void aMoveThatEndsLaterIsUndone() {
    job.main
        .call("join", job.main.call("p").work(5).gives(2), job.main.call("q").work(5).gives(2))
        .work(1);
    assertThat(outcome(2)).isEqualTo("2 sequences, 8.0 s, 2 MB -> [] -> 2 sequences, 8.0 s, 2 MB");
  }

  /** Two orders of 1 s serial and 8 s in P portions, on two slots. A device takes 2 s for each. */
  @Test
  void pPortionsTakeTurnsOnTheirClientsDevices() {
    Work work = new Work(nanos(9), nanos(8), nanos(8), 0, 0, Work.Folded.NONE);
    job.main.call("one").work(work);
    job.main.call("other").work(work);
    assertThat(
            IntStream.range(0, 3)
                .mapToObj(
                    devices ->
                        Optimizer.of(job.graph(), new Cluster(1, 2, devices, 4, 1e6, 0))
                            .before
                            .finish()))
        .containsExactly(nanos(9), nanos(5), nanos(3));
  }

  @Test
  void noPlanOfARandomGraphGetsWorse() {
    int moves = 0;
    for (int seed = 0; seed < 100; seed++) {
      RatedGraph graph = RandomJobs.of(seed);
      Optimizer optimizer = Optimizer.of(graph, cluster(1 + seed % 5));
      assertThat(optimizer.after().finish())
          .as("seed " + seed)
          .isBetween(graph.span(), optimizer.before.finish());
      moves += optimizer.moves.size();
    }
    assertThat(moves).isGreaterThan(100);
  }

  private static Cluster cluster(int clients) {
    return new Cluster(clients, 1, 0, 1, 1e6, 0);
  }

  private String outcome(int clients) {
    Optimizer optimizer = Optimizer.of(job.graph(), cluster(clients));
    List<String> moves =
        optimizer.moves.stream()
            .map(it -> "%s %s %d>%d".formatted(it.step(), it.order().procedure, it.from(), it.to()))
            .toList();
    return describe(optimizer.before) + " -> " + moves + " -> " + describe(optimizer.after());
  }

  private static String describe(Schedule schedule) {
    return "%d sequences, %s s, %d MB"
        .formatted(
            schedule.plan.countInUse(), schedule.finish() / 1e9, schedule.bytesMoved() / 1_000_000);
  }
}
