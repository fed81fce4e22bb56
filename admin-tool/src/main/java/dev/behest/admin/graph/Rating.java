package dev.behest.admin.graph;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.Work;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongUnaryOperator;

/** Puts a {@link RatedGraph} together. Calls can nest very deep, so nothing here recurses. */
final class Rating {
  private record Key(Vertex source, boolean isOutput, long value) {}

  private final Map<OrderId, Vertex> byId = new LinkedHashMap<>();
  private final Map<Key, Value> values = new HashMap<>();
  private final Map<Long, Long> transferNanos = new HashMap<>();
  private final Vertex main;
  private final long origin;
  private final boolean isOver;
  private int valueCount;

  Rating(Trace trace, long now, boolean isOver) {
    this.isOver = isOver;
    Map<OrderId, Trace.Run> best = new LinkedHashMap<>();
    Trace.Run root = null;
    for (Trace.Run run : trace.runs) {
      if (run.begun.order().parent() == null) {
        root = run;
      } else {
        best.merge(run.begun.order().id(), run, Rating::better);
      }
    }
    best.put(requireNonNull(root).begun.order().id(), root);
    origin = root.source.timeOf(root.begun.time());
    Map<String, String> names = new HashMap<>();
    best.forEach(
        (id, run) -> {
          String name = names.computeIfAbsent(run.begun.order().procedure(), OrderHeader::nameOf);
          byId.put(id, new Vertex(run, name, origin, now, isOver));
        });
    main = requireNonNull(byId.get(root.begun.order().id()));
    trace.sources.values().stream()
        .flatMap(source -> source.moves.stream())
        .forEach(move -> transferNanos.merge(move.value(), move.end() - move.start(), Math::max));
  }

  /** One that came to an end, and otherwise the later. */
  private static Trace.Run better(Trace.Run one, Trace.Run other) {
    Comparator<Trace.Run> merit =
        Comparator.comparing(
                (Trace.Run run) -> run.ended != null && run.ended.state() != OrderState.CANCELLED)
            .thenComparingLong(run -> run.source.timeOf(run.begun.time()));
    return merit.compare(one, other) > 0 ? one : other;
  }

  RatedGraph graph() {
    link();
    List<Vertex> vertices = new ArrayList<>(List.of(main));
    for (int i = 0; i < vertices.size(); i++) {
      Vertex vertex = vertices.get(i);
      vertex.index = i;
      vertex.children.sort(
          Comparator.comparingInt(Rating::stretchOf).thenComparingLong(Rating::offsetOf));
      vertices.addAll(vertex.children);
      vertex.outputs.add(new Value(valueCount++, vertex, true, 0, 0));
      for (Edge output : vertex.call == null ? List.<Edge>of() : vertex.call.outputs()) {
        output(vertex, output);
      }
    }
    vertices.forEach(this::cut);
    for (Vertex vertex : vertices.reversed()) {
      if (vertex.parent != null) {
        vertex.parent.workBelow += vertex.workWithChildren();
      }
    }
    return new RatedGraph(vertices, PieceOrder.sort(vertices), valueCount, origin);
  }

  /** A call is marked when its order ends. Until then the order's own word is taken. */
  private void link() {
    for (Vertex maker : byId.values()) {
      for (Mark.Called call : maker.run.calls) {
        Vertex child = byId.get(call.order());
        if (child != null && child != main) {
          child.call = call;
          child.parent = maker;
          child.made = maker.run.source.timeOf(call.time()) - origin;
        }
      }
    }
    for (Vertex vertex : byId.values()) {
      if (vertex.parent == null && vertex != main) {
        Vertex named = byId.getOrDefault(vertex.run.begun.order().parent(), main);
        boolean isAwaited =
            named.state != OrderState.FINISHED && (isOver || vertex.state != OrderState.CANCELLED);
        vertex.parent = isAwaited ? named : null;
      }
      if (vertex.parent != null) {
        vertex.parent.children.add(vertex);
      }
    }
  }

  private static int stretchOf(Vertex child) {
    int count = requireNonNull(child.parent).run.stretches.size();
    return child.call == null ? count : Math.min(count, child.call.stretch());
  }

  private static long offsetOf(Vertex child) {
    return child.call == null ? 0 : child.call.offset();
  }

  /** Cuts each stretch again where it makes a call. */
  private void cut(Vertex vertex) {
    List<Mark.Stretch> stretches = new ArrayList<>(vertex.run.stretches);
    stretches.add(new Mark.Stretch(0, Work.serial(unmarked(vertex)), List.of(), ""));
    Deque<Vertex> unmade = new ArrayDeque<>(vertex.children);
    Set<Vertex> unawaited = new LinkedHashSet<>(vertex.children);
    List<Value> needs =
        vertex.call == null
            ? List.of()
            : valuesOf(vertex.call.inputs(), requireNonNull(vertex.parent));
    if (vertex.call != null && vertex.call.lead().stall() > 0) {
      vertex.pieces.add(
          new Piece(vertex, new Work(0, 0, 0, 0, 0, vertex.call.lead()), needs, null, ""));
      needs = List.of();
    }
    for (int i = 0; i < stretches.size(); i++) {
      Mark.Stretch stretch = stretches.get(i);
      Work work = stretch.work();
      long done = 0;
      while (!unmade.isEmpty() && stretchOf(unmade.getFirst()) == i) {
        Vertex child = unmade.removeFirst();
        long offset = Math.clamp(offsetOf(child), done, work.span());
        vertex.pieces.add(
            new Piece(vertex, part(work, done, offset, false), needs, child, stretch.place()));
        needs = List.of();
        done = offset;
      }
      Work rest = done == 0 ? work : part(work, done, work.span(), true);
      if (vertex.pieces.isEmpty() || !needs.isEmpty() || rest.total() + rest.span() > 0) {
        vertex.pieces.add(new Piece(vertex, rest, needs, null, stretch.place()));
      }
      needs = valuesOf(stretch.awaited(), vertex);
      needs.forEach(value -> unawaited.remove(value.source()));
    }
    if (!unawaited.isEmpty()) {
      needs = unawaited.stream().map(child -> child.outputs.getFirst()).toList();
      vertex.pieces.add(new Piece(vertex, Work.serial(0), needs, null, ""));
    }
  }

  /** All that is known of an order that is still running, and has made none, is when it began. */
  private static long unmarked(Vertex vertex) {
    return vertex.run.ended == null && vertex.run.stretches.isEmpty() && vertex.children.isEmpty()
        ? vertex.end - vertex.start
        : 0;
  }

  /** The share of a stretch's work that lies between two offsets. */
  private static Work part(Work work, long from, long to, boolean isLast) {
    long span = work.span();
    LongUnaryOperator share =
        whole -> (isLast ? whole : scaled(whole, to, span)) - scaled(whole, from, span);
    Work.Folded folded = work.folded();
    return new Work(
        share.applyAsLong(work.own()),
        share.applyAsLong(work.parallel()),
        share.applyAsLong(work.suited()),
        share.applyAsLong(work.helped()),
        share.applyAsLong(work.onDevice()),
        new Work.Folded(
            share.applyAsLong(folded.calls()),
            share.applyAsLong(folded.nanos()),
            share.applyAsLong(folded.stall()),
            share.applyAsLong(folded.waits())));
  }

  private static long scaled(long whole, long offset, long span) {
    return offset == 0 ? 0 : Math.round((double) whole * offset / span);
  }

  /** Edges are between the calls of one maker, or between it and them. */
  private List<Value> valuesOf(List<Edge> edges, Vertex maker) {
    Set<Value> found = new LinkedHashSet<>();
    for (Edge edge : edges) {
      Vertex producer = byId.get(edge.producer());
      if (producer != null && producer.parent == maker) {
        found.add(edge.bytes() == 0 ? producer.outputs.getFirst() : output(producer, edge));
      } else if (edge.bytes() > 0) {
        found.add(argument(maker, edge));
      }
    }
    return List.copyOf(found);
  }

  /** A value's number changes when it first travels, so one of the same size will do. */
  private Value output(Vertex producer, Edge edge) {
    boolean isDeclared = producer.call != null && producer.call.outputs().contains(edge);
    return values.computeIfAbsent(
        new Key(producer, true, edge.value() + edge.bytes()),
        _ ->
            producer.outputs.stream()
                .filter(known -> !isDeclared && known.bytes() == edge.bytes())
                .findFirst()
                .orElseGet(
                    () -> {
                      producer.outputs.add(newValue(producer, true, edge));
                      return producer.outputs.getLast();
                    }));
  }

  /** What a recursion hands down unchanged is one value, which the topmost caller has first. */
  private Value argument(Vertex maker, Edge edge) {
    return edge.value() == 0
        ? newValue(maker, false, edge)
        : values.computeIfAbsent(
            new Key(main, false, edge.value()), _ -> newValue(maker, false, edge));
  }

  private Value newValue(Vertex source, boolean isOutput, Edge edge) {
    return new Value(
        valueCount++, source, isOutput, edge.bytes(), transferNanos.getOrDefault(edge.value(), 0L));
  }
}
