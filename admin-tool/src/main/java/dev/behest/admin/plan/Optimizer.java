package dev.behest.admin.plan;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Improves a calculation plan, one order at a time. A move stays only if the finish is no later.
 */
final class Optimizer {
  /** In pieces scheduled. It bounds the search to a few seconds, the same on every machine. */
  private static final long BUDGET_A_STEP = 4_000_000;

  private static final int MOST_TRIES_AN_ORDER = 3;

  /** The two kinds of move. */
  enum Step {
    /** Into an idle interval of a sequence with more work, if no more data then travels. */
    O1,
    /** To the end of its heaviest outgoing edge, if fewer of its bytes then cross sequences. */
    O2
  }

  record Move(Step step, Vertex order, int from, int to) {}

  final Schedule before;
  final List<Move> moves = new ArrayList<>();
  private final RatedGraph graph;
  private final Cluster cluster;
  private Schedule schedule;
  private long budget;
  private boolean isCutShort;

  private Optimizer(RatedGraph graph, Cluster cluster, Schedule before, List<Step> steps) {
    this.graph = graph;
    this.cluster = cluster;
    this.before = before;
    schedule = before;
    for (Step step : steps) {
      budget += BUDGET_A_STEP;
      if (step == Step.O1) {
        fillIdleIntervals();
      } else {
        followHeavyEdges();
      }
    }
  }

  /**
   * Takes O1 and then O2, unless the other way round ends sooner. Where links are slow, O1 can use
   * up the idle time that O2 would have removed.
   */
  static Optimizer of(RatedGraph graph, Cluster cluster) {
    Schedule initial = new Schedule(graph, cluster, Sequences.initial(graph, cluster));
    Optimizer usual = new Optimizer(graph, cluster, initial, List.of(Step.O1, Step.O2));
    if (initial.bytesMoved() == 0) {
      return usual;
    }
    Optimizer reversed = new Optimizer(graph, cluster, initial, List.of(Step.O2, Step.O1));
    return reversed.after().finish() < usual.after().finish() ? reversed : usual;
  }

  Schedule after() {
    return schedule;
  }

  /** Whether the graph was too large for every move to be tried. */
  boolean isCutShort() {
    return isCutShort;
  }

  private void fillIdleIntervals() {
    long[] tails = tails();
    IdleIntervals idle = new IdleIntervals(graph, schedule);
    for (Vertex order : graph.vertices()) {
      if (order.parent() == null
          || !order.children.isEmpty()
          || !spend(schedule.plan.count() / 8)) {
        continue;
      }
      long nanos = order.pieces.stream().mapToLong(piece -> Schedule.nanosOf(piece, cluster)).sum();
      long earliest = schedule.enabled(order.pieces.getFirst());
      long latest = schedule.finish() - tails[order.pieces.getLast().index()];
      for (int target :
          idle.fitting(schedule.plan.of(order), earliest, nanos, latest)
              .limit(MOST_TRIES_AN_ORDER)
              .toArray()) {
        if (tryMove(Step.O1, order, target)) {
          idle = new IdleIntervals(graph, schedule);
          break;
        }
      }
    }
  }

  /** For each piece, the least time that must follow it. */
  private long[] tails() {
    long[] tails = new long[graph.pieces().size()];
    for (Piece piece : graph.pieces().reversed()) {
      for (Piece later : piece.after()) {
        tails[piece.index()] =
            Math.max(tails[piece.index()], Schedule.nanosOf(later, cluster) + tails[later.index()]);
      }
    }
    return tails;
  }

  /** Consumers go first, so that their producers can follow them. */
  private void followHeavyEdges() {
    Map<Vertex, Map<Vertex, Long>> incoming = new HashMap<>();
    Map<Vertex, Map<Vertex, Long>> outgoing = new LinkedHashMap<>();
    for (Piece piece : graph.pieces()) {
      for (Value value : piece.needs) {
        // An edge of the main order's crosses sequences wherever its other end is.
        if (value.isLarge() && value.source().parent() != null && piece.vertex.parent() != null) {
          incoming
              .computeIfAbsent(piece.vertex, _ -> new HashMap<>())
              .merge(value.source(), value.bytes(), Long::sum);
          outgoing
              .computeIfAbsent(value.source(), _ -> new LinkedHashMap<>())
              .merge(piece.vertex, value.bytes(), Long::sum);
        }
      }
    }
    List<Vertex> orders = new ArrayList<>(outgoing.keySet());
    orders.sort(Comparator.comparingInt(order -> -order.pieces.getLast().index()));
    for (int known = -1; known < moves.size(); ) {
      known = moves.size();
      for (Vertex order : orders) {
        Map<Vertex, Long> out = requireNonNull(outgoing.get(order));
        Map<Vertex, Long> in = incoming.getOrDefault(order, Map.of());
        int from = schedule.plan.of(order);
        int to =
            schedule.plan.of(
                Collections.max(out.entrySet(), Map.Entry.comparingByValue()).getKey());
        if (across(in, to) + across(out, to) < across(in, from) + across(out, from)) {
          tryMove(Step.O2, order, to);
        }
      }
    }
  }

  private long across(Map<Vertex, Long> edges, int sequence) {
    return edges.entrySet().stream()
        .filter(edge -> schedule.plan.of(edge.getKey()) != sequence)
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  private boolean tryMove(Step step, Vertex order, int target) {
    if (!spend(graph.pieces().size())) {
      return false;
    }
    Schedule moved = new Schedule(graph, cluster, schedule.plan.with(order, target));
    if (moved.finish() > schedule.finish()
        || (step == Step.O1 && moved.bytesMoved() > schedule.bytesMoved())) {
      return false;
    }
    moves.add(new Move(step, order, schedule.plan.of(order), target));
    schedule = moved;
    return true;
  }

  private boolean spend(long cost) {
    boolean isThere = budget >= cost;
    isCutShort |= !isThere;
    budget -= isThere ? cost : budget;
    return isThere;
  }
}
