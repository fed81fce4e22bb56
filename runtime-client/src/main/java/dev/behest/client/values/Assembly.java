package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects of a part in an order that works.
 *
 * <p>A hash table or a record must be given children that are whole, so children go first. On a
 * cycle that is impossible. Tarjan's search, without recursion, finds each knot of cycles once all
 * that hangs from it is whole, and the knot is then made in stages: see {@link #makeKnot}.
 */
final class Assembly {
  private final Source in;
  private final Deque<Node> path = new ArrayDeque<>(4);

  /** Searched but not made, children before their holders. */
  private final List<Node> waiting = new ArrayList<>();

  private int ranks;

  Assembly(Source in) {
    this.in = in;
  }

  void complete(Node root) {
    if (!root.done) {
      enter(root);
    }
    while (!path.isEmpty()) {
      Node node = path.getFirst();
      if (node.nextChild == node.children.length) {
        leave(node);
      } else if (node.children[node.nextChild++] instanceof Node child && !child.done) {
        if (child.rank == 0) {
          enter(child);
        } else {
          node.lowestRank = Math.min(node.lowestRank, child.rank);
        }
      }
    }
  }

  private void enter(Node node) {
    node.rank = ++ranks;
    node.lowestRank = Integer.MAX_VALUE;
    path.push(node);
  }

  private void leave(Node node) {
    path.pop();
    if (node.lowestRank > node.rank) {
      allocate(node);
      read(node);
      node.done = true;
      return;
    }
    waiting.add(node);
    if (node.lowestRank < node.rank) {
      Node holder = path.getFirst();
      holder.lowestRank = Math.min(holder.lowestRank, node.lowestRank);
      return;
    }
    int start = waiting.size() - 1;
    while (start > 0 && waiting.get(start - 1).rank > node.rank) {
      start--;
    }
    List<Node> knot = waiting.subList(start, waiting.size());
    makeKnot(knot);
    knot.clear();
  }

  /**
   * Allocates what can be allocated and assigns the fields that can be assigned, so that hash codes
   * work as early as possible. Then builds the rest, assigns again, and fills the tables last.
   */
  private void makeKnot(List<Node> knot) {
    knot.forEach(this::allocate);
    List<Node> assigned = knot.stream().filter(Assembly::isAssigned).toList();
    List<Node> unbuilt = knot.stream().filter(node -> node.value == null).toList();
    List<Node> filled =
        knot.stream()
            .filter(node -> node.value != null && !isAssigned(node))
            .sorted(Comparator.comparing(Assembly::comparesElements))
            .toList();
    assigned.forEach(this::read);
    if (!unbuilt.isEmpty()) {
      unbuilt.forEach(this::build);
      assigned.forEach(this::read);
    }
    filled.forEach(this::read);
    for (Node node : knot) {
      node.done = true;
      if (!isAssigned(node) && Types.isJdk(node.type) && !findsItsKeys(node.value)) {
        throw refuse(node, onCycle("its keys' hash codes or order depend on that cycle"));
      }
    }
  }

  /** Builds a node of a knot, after those of its children that must be built too. */
  private void build(Node first) {
    Deque<Node> pending = new ArrayDeque<>(4);
    if (first.value == null) {
      begin(first, pending);
    }
    while (!pending.isEmpty()) {
      Node node = pending.getFirst();
      if (node.nextChild == node.children.length) {
        read(pending.pop());
      } else if (node.children[node.nextChild++] instanceof Node child && child.value == null) {
        if (child.building) {
          throw refuse(child, onCycle("it cannot be made before what it holds"));
        }
        begin(child, pending);
      }
    }
  }

  private static void begin(Node node, Deque<Node> pending) {
    node.building = true;
    node.nextChild = 0;
    pending.push(node);
  }

  private void allocate(Node node) {
    if (!node.existing) {
      try {
        in.moveTo(node.offset, node.children);
        node.value = node.form().allocate(in);
      } catch (Throwable e) {
        throw refuse(node, Refusal.of(e));
      }
    }
  }

  private void read(Node node) {
    try {
      in.moveTo(node.offset, node.children);
      if (node.existing) {
        node.form().update(requireNonNull(node.value), in);
      } else {
        node.value = node.form().read(node.value, in);
      }
    } catch (Throwable e) {
      throw refuse(node, Refusal.of(e));
    }
  }

  private static boolean isAssigned(Node node) {
    return node.form().making() == Form.Making.ASSIGNED;
  }

  private static boolean comparesElements(Node node) {
    return Forms.isAny(node.type, Set.class, Map.class, PriorityQueue.class);
  }

  private static boolean findsItsKeys(@Nullable Object value) {
    Object keys = value instanceof Map<?, ?> map ? map.keySet() : value;
    return !(keys instanceof Set<?> set) || set.stream().allMatch(set::contains);
  }

  private static Refusal onCycle(String problem) {
    return new Refusal(
        "it lies on a cycle of references, and " + problem + ". Break the cycle, or use a list.");
  }

  private static CannotTravelException refuse(Node node, Refusal refusal) {
    return refusal.at(node.existing ? "A change to an @InOut argument" : "A value", node.type);
  }
}
