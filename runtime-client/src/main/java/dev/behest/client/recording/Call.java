package dev.behest.client.recording;

import dev.behest.protocol.OrderId;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Effort;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.Work;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A timed order as its maker sees it, wherever it runs. */
public final class Call {
  /** A longer list would add nothing but for a running sum that is passed on at each turn. */
  private static final int MOST_SOURCES = 1024;

  private final Moment made;
  private final long nanoTime;
  private List<Edge> values = List.of();
  private @Nullable Lineage inputs;

  /** A guess is {@code made} where its scout set out, though not until {@code nanoTime}. */
  public Call(Moment made, long nanoTime) {
    this.made = made;
    this.nanoTime = nanoTime;
  }

  /** To be called for each input, once it is bound. */
  public void takes(@Nullable Lineage lineage, List<Edge> parts) {
    if (lineage != null && lineage.maker() == made.order()) {
      inputs = Lineage.join(inputs, lineage);
    }
    if (!parts.isEmpty()) {
      values = values.isEmpty() ? new ArrayList<>(parts.size()) : values;
      values.addAll(parts);
    }
  }

  /** That of its outputs, if it is recorded. */
  public Lineage recordedAs(OrderId id) {
    return new Lineage(made.order(), 0, new Sources(id), false, id);
  }

  /** That of its outputs, if it is not. */
  public Lineage folded(Effort effort) {
    long start = Math.max(made.clock(), inputs == null ? 0 : inputs.ready);
    Sources sources = inputs == null ? null : inputs.sources;
    return new Lineage(made.order(), start + effort.nanos(), sources, sources != null, null);
  }

  public void mark(OrderId id, long ordinal, List<Edge> outputs, boolean outputsStay) {
    List<Edge> edges = new ArrayList<>(values);
    if (inputs != null && inputs.sources != null) {
      List<Edge> after = new ArrayList<>();
      inputs.sources.listAsOf(made.stretch(), MOST_SOURCES, after);
      Set<@Nullable OrderId> named = new HashSet<>();
      values.forEach(edge -> named.add(edge.producer()));
      after.reversed().stream().filter(edge -> named.add(edge.producer())).forEach(edges::add);
    }
    Stopwatch maker = made.order();
    Work.Folded lead = maker.takeShortCalls(inputs == null ? 0 : inputs.ready - made.clock());
    long time = maker.recorder.timeOf(nanoTime);
    maker.recorder.add(
        new Mark.Called(
            maker.announce(),
            id,
            ordinal,
            made.stretch(),
            made.offset(),
            time,
            lead,
            edges,
            outputs,
            outputsStay));
  }
}
