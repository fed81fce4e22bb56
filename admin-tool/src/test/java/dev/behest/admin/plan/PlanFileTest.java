package dev.behest.admin.plan;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Sketch;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanFileTest {
  private static final JobId JOB = new JobId(99);

  @TempDir Path directory;

  @Test
  void anOrderIsFoundInAnotherJobByItsPlaceInTheCallTree() throws IOException {
    Itinerary plan = read(saved()).itineraryFor(JOB);
    OrderId outer = OrderId.root(JOB).child(0);
    assertThat(plan.sequences())
        .flatMap(Itinerary.Sequence::orders)
        .map(stop -> List.of(stop.order(), stop.procedure(), stop.travels()))
        .containsExactly(
            List.of(outer, "Job.outer", true),
            List.of(outer.child(0), "Job.left", true),
            List.of(outer.child(1), "Job.right", false));
  }

  @Test
  void anEditorsWayOfSavingItChangesNothing() throws IOException {
    assertThat(read("\uFEFF\r\n" + saved().replace("\n", "\r\n") + "\r\n"))
        .isEqualTo(read(saved()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (?s).*           |                | it is empty
          (?s)"orders".*   |                | not a plan's JSON
          "format": 1      | "format": 2    | not a plan of format 1
          "orders"         | "others"       | not a plan of format 1
          "client": 1      | "client": 2    | sequence 1 is not on one of its 2 clients
          "parent": 0      | "parent": 1    | order 1 lacks a procedure, or a parent
          "sequence": 1    | "sequence": 9  | order 1 is in sequence 9
          "call": 1        | "call": "one"  | not a plan's JSON
          """)
  void aDamagedOneIsRefusedWithItsCause(String part, String replacement, String cause) {
    assertThatThrownBy(() -> read(saved().replaceFirst(part, requireNonNullElse(replacement, ""))))
        .isInstanceOf(RefusedException.class)
        .hasMessageContainingAll("plan.json", cause);
  }

  private static String saved() {
    Sketch job = new Sketch();
    Sketch.Order outer = job.main.call("outer").work(0.5);
    outer.call("left").work(2);
    outer.call("right").work(2);
    Cluster cluster = new Cluster(2, 1, 0, 1, 1e6, 0);
    RatedGraph graph = job.graph();
    StringWriter text = new StringWriter();
    PlanFile.of(graph, cluster, Optimizer.of(graph, cluster).before).write(text);
    return text.toString();
  }

  private PlanFile read(String text) throws IOException {
    return PlanFile.read(Files.writeString(directory.resolve("plan.json"), text));
  }
}
