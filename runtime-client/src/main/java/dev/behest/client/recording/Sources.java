package dev.behest.client.recording;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.OrderId;
import dev.behest.protocol.trace.Edge;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Recorded orders, as a tree that values share, so that a long sum costs a node a term. */
final class Sources {
  private final @Nullable OrderId order;
  private final @Nullable Sources older;
  private final @Nullable Sources newer;

  /** The stretch at whose end their maker first needed them all. */
  private int awaitedAt = Integer.MAX_VALUE;

  Sources(OrderId order) {
    this(order, null, null);
  }

  private Sources(@Nullable OrderId order, @Nullable Sources older, @Nullable Sources newer) {
    this.order = order;
    this.older = older;
    this.newer = newer;
  }

  static @Nullable Sources join(@Nullable Sources older, @Nullable Sources newer) {
    if (older == null || newer == null || older == newer) {
      return older == null ? newer : older;
    }
    return new Sources(null, older, newer);
  }

  static boolean areNew(@Nullable Sources sources) {
    return sources != null && sources.awaitedAt == Integer.MAX_VALUE;
  }

  /** Adds those that nothing has waited for, which from now on something has. */
  void await(int stretch, List<Edge> into) {
    visit(
        node -> {
          boolean isNew = areNew(node);
          node.awaitedAt = Math.min(node.awaitedAt, stretch);
          return isNew;
        },
        into,
        Integer.MAX_VALUE);
  }

  /** Adds the newest of those that the maker did not have at the start of that stretch. */
  void listAsOf(int stretch, int most, List<Edge> into) {
    Set<Sources> seen = new HashSet<>();
    visit(node -> node.awaitedAt >= stretch && seen.add(node), into, into.size() + most);
  }

  private void visit(Predicate<Sources> enters, List<Edge> into, int limit) {
    Deque<Sources> todo = new ArrayDeque<>(2);
    todo.push(this);
    while (!todo.isEmpty() && into.size() < limit) {
      Sources next = todo.pop();
      if (!enters.test(next)) {
        continue;
      }
      if (next.order != null) {
        into.add(Edge.after(next.order));
      } else {
        todo.push(requireNonNull(next.older));
        todo.push(requireNonNull(next.newer));
      }
    }
  }
}
