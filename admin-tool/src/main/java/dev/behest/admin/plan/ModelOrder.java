package dev.behest.admin.plan;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import dev.behest.protocol.OrderId;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An order in a replay: a recorded one, or a bundle of short ones. */
final class ModelOrder {
  private static final String BUNDLE = "Short.orders";

  /** Something that happens once. */
  static final class Signal {
    private @Nullable List<Runnable> listeners = List.of();

    boolean hasCome() {
      return listeners == null;
    }

    void then(Runnable action) {
      if (listeners == null) {
        action.run();
      } else {
        listeners = listeners.isEmpty() ? new ArrayList<>(1) : listeners;
        listeners.add(action);
      }
    }

    void raise() {
      List<Runnable> waiting = requireNonNull(listeners);
      listeners = null;
      waiting.forEach(Runnable::run);
    }
  }

  final OrderId id;
  final String procedure;

  /** Empty for a bundle, which only takes {@link #bundleNanos}. */
  final List<Piece> pieces;

  final List<Value> inputs;
  final List<Value> outputs;
  final long bundleNanos;

  /** At the client that runs it, and then at the one that made it. */
  final Signal ended = new Signal();

  final Signal bound = new Signal();

  /** The bundles that it has made and not waited for. */
  final Deque<ModelOrder> bundles = new ArrayDeque<>(0);

  @Nullable ModelOrder parent;
  int depth;

  /** That of the assigned order that it is, or runs under. */
  long epoch;

  boolean isPublished;
  boolean isAssigned;
  boolean isAhead;

  /** Where it is ready and has not started. */
  @Nullable ModelSlots queuedAt;

  long queuedSince;
  long started;
  int nextPiece;
  int nextNeed;

  /** Whether its next piece must wait for its bundles, and until when at least. */
  boolean awaitsBundles;

  long notBefore;

  ModelOrder(Vertex vertex) {
    id = vertex.id;
    procedure = vertex.procedure;
    pieces = vertex.pieces;
    inputs = vertex.inputs();
    outputs = vertex.outputs;
    bundleNanos = 0;
  }

  ModelOrder(OrderId id, long nanos) {
    this.id = id;
    procedure = BUNDLE;
    pieces = List.of();
    inputs = List.of();
    outputs = List.of();
    bundleNanos = nanos;
  }
}
