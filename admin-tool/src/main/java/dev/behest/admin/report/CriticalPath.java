package dev.behest.admin.report;

import dev.behest.admin.graph.CallLine;
import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Vertex;
import dev.behest.protocol.trace.Work;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The longest chain of work in which each part waits for the last. No cluster can be quicker.
 *
 * @param steps in order
 */
public record CriticalPath(long nanos, List<Step> steps) {
  /**
   * An unbroken part of one order.
   *
   * @param parallel how much of it is P portions
   * @param until the line at which the order next waits, or empty
   */
  public record Step(Vertex order, long nanos, long parallel, String until) {}

  /** All the steps of the orders from one line of source. */
  public record Share(CallLine line, String until, long orders, long nanos) {}

  public static CriticalPath of(RatedGraph graph) {
    long[] ends = graph.earliestEnds();
    Piece last = graph.main().pieces.getLast();
    List<Step> steps = new ArrayList<>();
    for (Piece piece = last; piece != null; piece = latest(piece.before(), ends)) {
      Work work = piece.work;
      Step step =
          new Step(piece.vertex, work.span(), work.parallel() + work.onDevice(), piece.place);
      Step next = steps.isEmpty() ? null : steps.getLast();
      if (next != null && next.order == step.order && next.until.equals(step.until)) {
        steps.removeLast();
        step =
            new Step(
                step.order, step.nanos + next.nanos, step.parallel + next.parallel, step.until);
      }
      if (step.nanos > 0) {
        steps.add(step);
      }
    }
    return new CriticalPath(ends[last.index()], List.copyOf(steps.reversed()));
  }

  private static @Nullable Piece latest(List<Piece> pieces, long[] ends) {
    return pieces.stream().max(Comparator.comparingLong(piece -> ends[piece.index()])).orElse(null);
  }

  /** The largest first. */
  public List<Share> shares() {
    Map<List<?>, List<Step>> groups =
        steps.stream()
            .collect(
                Collectors.groupingBy(
                    step -> List.of(step.order.line(), step.until),
                    LinkedHashMap::new,
                    Collectors.toList()));
    return groups.values().stream()
        .map(
            group ->
                new Share(
                    group.getFirst().order.line(),
                    group.getFirst().until,
                    group.stream().map(Step::order).distinct().count(),
                    group.stream().mapToLong(Step::nanos).sum()))
        .sorted(Comparator.comparingLong(share -> -share.nanos))
        .toList();
  }

  public long parallel() {
    return steps.stream().mapToLong(Step::parallel).sum();
  }
}
