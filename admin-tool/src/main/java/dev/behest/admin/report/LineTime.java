package dev.behest.admin.report;

import dev.behest.admin.graph.CallLine;
import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The recorded orders from one line of source.
 *
 * @param folded the orders below them that were only counted
 * @param inputBytes summed over the orders, whether or not the data had to travel
 */
public record LineTime(
    CallLine line,
    long orders,
    long folded,
    long work,
    long longest,
    long fetching,
    long inputBytes) {
  /** The most work first. */
  static List<LineTime> of(RatedGraph graph) {
    Map<CallLine, LineTime> lines = new LinkedHashMap<>();
    for (Vertex order : graph.vertices()) {
      long bytes = order.inputs().stream().mapToLong(Value::bytes).sum();
      LineTime one =
          new LineTime(
              order.line(), 1, order.folded, order.work(), order.work(), order.fetching, bytes);
      lines.merge(one.line, one, LineTime::plus);
    }
    return lines.values().stream().sorted(Comparator.comparingLong(line -> -line.work)).toList();
  }

  private LineTime plus(LineTime more) {
    return new LineTime(
        line,
        orders + more.orders,
        folded + more.folded,
        work + more.work,
        Math.max(longest, more.longest),
        fetching + more.fetching,
        inputBytes + more.inputBytes);
  }
}
