package dev.behest.client.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.trace.Effort;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.MarkReader;
import dev.behest.protocol.trace.Work;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RecorderTest {
  private static final OrderHeader MAIN = new OrderHeader(new OrderId(1, 2), null, "Job.main", "");
  private static final long MILLISECOND = 1_000_000;

  /** An hour of stopping and starting, with no order to record. */
  @Test
  void aLongJobsStintsAreJoinedAndNoTimeIsLost() {
    Recorder recorder = new Recorder(false);
    Stopwatch main = new Stopwatch(recorder, null, () -> MAIN);
    for (long turn = 0; turn < 900_000; turn++) {
      recorder
          .lane("slot 0")
          .add(main, Mark.Use.COMPUTE, 4 * turn * MILLISECOND, (4 * turn + 2) * MILLISECOND);
    }
    List<Mark.Stint> stints = new ArrayList<>();
    for (int segments = recorder.conclude(); segments > 0; segments--) {
      new MarkReader(recorder.take())
          .marks().stream()
              .filter(Mark.Stint.class::isInstance)
              .forEach(mark -> stints.add((Mark.Stint) mark));
    }
    assertThat(stints.size()).isLessThan(450_000);
    assertThat(stints.stream().mapToLong(Mark.Stint::busy).sum())
        .isEqualTo(1_800_000 * MILLISECOND);
  }

  /** The calls of 3 and 4 ns are a chain, and the rest stand alone. */
  @Test
  void foldedCallsStallTheirCallerForTheLongestChain() {
    Recorder recorder = new Recorder(false);
    Stopwatch main = new Stopwatch(recorder, null, () -> MAIN);
    Moment start = main.moment(0, 0);
    Lineage all = null;
    for (long nanos : List.of(3L, 4L, 5L, 6L)) {
      Call call = new Call(start, 0);
      call.takes(nanos == 4 ? all : null, List.of());
      Effort effort = new Effort(nanos, 1, false);
      main.include(effort);
      all = Lineage.join(all, call.folded(effort));
    }
    main.end(OrderState.FINISHED, all, List::of);
    assertThat(new MarkReader(recorder.take()).marks())
        .contains(
            new Mark.Stretch(
                1, new Work(0, 0, 0, 0, 0, new Work.Folded(4, 18, 7, 1)), List.of(), ""));
  }
}
