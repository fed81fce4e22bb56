package dev.behest.admin.report;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.admin.graph.CallLine;
import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import dev.behest.admin.view.Figures;
import dev.behest.admin.view.Words;
import dev.behest.protocol.OrderState;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * A rated graph for Graphviz. Calls are dashed, data is solid, and the critical path is red. A
 * large graph has one node for all the orders from each line of source.
 */
public final class Dot {
  /** Layout takes too long for more. */
  public static final int MOST_ON_PAPER = 2000;

  private static final String RED = "#d1453b";
  private static final int MOST_LINES = 200;

  private static final class Node {
    final int number;
    final Vertex first;
    long orders;
    long folded;
    long running;
    long work;
    long parallel;
    boolean isCritical;
    boolean hasFailed;

    Node(int number, Vertex first) {
      this.number = number;
      this.first = first;
    }
  }

  private record Ends(Node from, Node to) {}

  private static final class Link {
    long bytes;
    long transferNanos;
    boolean isData;
  }

  private final Analysis job;
  private final Map<Object, Node> nodes = new LinkedHashMap<>();
  private final Map<Ends, Link> links = new LinkedHashMap<>();
  private final Function<Vertex, Object> key;

  private Dot(Analysis job, int mostOrders) {
    this.job = job;
    Set<CallLine> shown = new HashSet<>(List.of(job.graph().main().line()));
    job.lines().stream().limit(MOST_LINES).forEach(line -> shown.add(line.line()));
    key =
        job.graph().vertices().size() <= mostOrders
            ? order -> order
            : order -> shown.contains(order.line()) ? order.line() : job.graph().main().line();
  }

  public static String of(Analysis job, int mostOrders) {
    return new Dot(job, mostOrders).write();
  }

  private String write() {
    job.graph().vertices().forEach(this::add);
    job.graph().vertices().forEach(this::link);
    job.path().steps().forEach(step -> nodeOf(step.order()).isCritical = true);
    StringBuilder dot =
        new StringBuilder("digraph job {\n  rankdir=LR; bgcolor=transparent; nodesep=0.15;\n");
    dot.append("  node [shape=box, style=\"rounded,filled\", fontname=Helvetica, fontsize=11];\n");
    dot.append("  edge [color=\"#7b8794\", fontname=Helvetica, fontsize=10];\n");
    nodes.values().forEach(node -> dot.append(line(node)));
    links.forEach((ends, link) -> dot.append(line(ends, link)));
    return dot.append("}\n").toString();
  }

  private void add(Vertex order) {
    Node node = nodes.computeIfAbsent(key.apply(order), _ -> new Node(nodes.size(), order));
    node.orders++;
    node.folded += order.folded;
    node.running += order.state == OrderState.RUNNING ? 1 : 0;
    node.hasFailed |= order.state == OrderState.FAILED;
    node.work += order.work();
    order.pieces.forEach(
        piece ->
            node.parallel += piece.work.parallel() + piece.work.helped() + piece.work.onDevice());
  }

  private void link(Vertex order) {
    Vertex parent = order.parent();
    if (parent != null && order.inputs().stream().noneMatch(Value::isOutput)) {
      linkOf(parent, order);
    }
    for (Piece piece : order.pieces) {
      for (Value value : piece.needs) {
        Vertex from = value.isOutput() ? value.source() : requireNonNullElse(parent, order);
        if (value.isLarge() || (value.isOutput() && from.parent() != order)) {
          Link link = linkOf(from, order);
          link.isData = true;
          link.bytes += value.bytes();
          link.transferNanos +=
              value.source().client.equals(order.client) ? 0 : value.transferNanos();
        }
      }
    }
  }

  private Link linkOf(Vertex from, Vertex to) {
    return links.computeIfAbsent(new Ends(nodeOf(from), nodeOf(to)), _ -> new Link());
  }

  private Node nodeOf(Vertex order) {
    return requireNonNull(nodes.get(key.apply(order)));
  }

  private static String line(Node node) {
    List<String> label = new ArrayList<>();
    label.add(node.first.procedure + (node.orders > 1 ? " x " + Figures.count(node.orders) : ""));
    label.add((node.first.site + "  " + Figures.time(node.work)).strip());
    if (node.parallel > 0) {
      label.add(
          "S " + Figures.time(node.work - node.parallel) + ", P " + Figures.time(node.parallel));
    }
    if (node.folded > 0) {
      label.add(Figures.count(node.folded) + " folded in");
    }
    String fill = node.hasFailed ? "#fbd5d1" : node.running > 0 ? "#cfe3ff" : "#f1f3f6";
    return "  n%s [id=\"%s\", label=%s, fillcolor=\"%s\", color=\"%s\", penwidth=%s];\n"
        .formatted(
            node.number,
            node.orders == 1 ? "order-" + node.first.id : "line-" + node.number,
            quoted(label),
            fill,
            node.isCritical ? RED : "#9aa5b1",
            node.isCritical ? 2 : 1);
  }

  private static String line(Ends ends, Link link) {
    List<String> label = new ArrayList<>();
    if (link.bytes > 0) {
      label.add(Figures.bytes(link.bytes));
    }
    if (link.transferNanos > 0) {
      label.add(Figures.time(link.transferNanos));
    }
    return "  n%s -> n%s [label=%s, style=%s];\n"
        .formatted(
            ends.from.number, ends.to.number, quoted(label), link.isData ? "solid" : "dashed");
  }

  /** Graphviz also reads entities, and escapes of its own, in a plain label. */
  private static String quoted(List<String> lines) {
    return lines.stream()
        .map(
            line ->
                Words.printable(line)
                    .replace("&", "&amp;")
                    .replace("\\", "\\\\")
                    .replace("\"", "\\\""))
        .collect(Collectors.joining("\\n", "\"", "\""));
  }
}
