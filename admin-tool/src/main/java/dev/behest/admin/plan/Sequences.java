package dev.behest.admin.plan;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * A calculation plan. Each order is in one sequence, which runs one at a time, on one client.
 * Sequence 0 is the main order's, on the caller.
 */
final class Sequences {
  private final int[] ofOrder;
  private final int[] clients;

  private Sequences(int[] ofOrder, int[] clients) {
    this.ofOrder = ofOrder;
    this.clients = clients;
  }

  /**
   * An order with no inputs from others starts a sequence. Any other follows the first of its
   * producers that has no follower yet, and starts a sequence if all have. In the order in which
   * they could start, the sequences go to the client that is free first.
   */
  static Sequences initial(RatedGraph graph, Cluster cluster) {
    long[] ends = graph.earliestEnds();
    ToLongFunction<Vertex> start =
        order -> ends[order.pieces.getFirst().index()] - order.pieces.getFirst().work.span();
    List<Vertex> orders = new ArrayList<>(graph.vertices().subList(1, graph.vertices().size()));
    orders.sort(
        Comparator.comparingLong(start).thenComparingInt(order -> order.pieces.getFirst().index()));
    int[] ofOrder = new int[graph.vertices().size()];
    Set<Vertex> followed = new HashSet<>();
    List<Vertex> heads = new ArrayList<>(List.of(graph.main()));
    long[] work = new long[ofOrder.length];
    for (Vertex order : orders) {
      Optional<Vertex> leader =
          order.inputs().stream()
              .filter(Value::isOutput)
              .map(Value::source)
              .filter(followed::add)
              .findFirst();
      if (leader.isEmpty()) {
        heads.add(order);
      }
      ofOrder[order.index()] = leader.map(it -> ofOrder[it.index()]).orElse(heads.size() - 1);
      work[ofOrder[order.index()]] += order.work();
    }
    long[] free = new long[cluster.clients()];
    PriorityQueue<Integer> idlest =
        new PriorityQueue<>(
            Comparator.<Integer>comparingLong(it -> free[it]).thenComparing(it -> it));
    IntStream.range(0, free.length).forEach(idlest::add);
    int[] clients = new int[heads.size()];
    clients[0] = cluster.caller();
    for (int i = 1; i < clients.length; i++) {
      clients[i] = idlest.remove();
      free[clients[i]] =
          Math.max(free[clients[i]], start.applyAsLong(heads.get(i))) + work[i] / cluster.slots();
      idlest.add(clients[i]);
    }
    return new Sequences(ofOrder, clients);
  }

  /** One more than the highest number. Some may have been emptied. */
  int count() {
    return clients.length;
  }

  /** Without the main order's. */
  long countInUse() {
    return Arrays.stream(ofOrder).distinct().count() - 1;
  }

  int of(Vertex order) {
    return ofOrder[order.index()];
  }

  int clientOf(int sequence) {
    return clients[sequence];
  }

  int clientOf(Vertex order) {
    return clients[of(order)];
  }

  Sequences with(Vertex order, int sequence) {
    int[] moved = ofOrder.clone();
    moved[order.index()] = sequence;
    return new Sequences(moved, clients);
  }
}
