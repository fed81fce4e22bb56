package dev.behest.admin.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Links the pieces of a graph, and sorts them so that each comes after all that it waits for. */
final class PieceOrder {
  private PieceOrder() {}

  static List<Piece> sort(List<Vertex> vertices) {
    List<Piece> all = vertices.stream().flatMap(vertex -> vertex.pieces.stream()).toList();
    for (Vertex vertex : vertices) {
      Piece previous = null;
      for (Piece piece : vertex.pieces) {
        if (previous != null) {
          piece.before.add(previous);
        }
        if (piece.makes != null) {
          piece.makes.pieces.getFirst().before.add(piece);
        }
        piece.needs.stream()
            .filter(Value::isOutput)
            .forEach(value -> piece.before.add(value.source().pieces.getLast()));
        previous = piece;
      }
    }
    List<Piece> sorted = new ArrayList<>(all.size());
    Map<Piece, Iterator<Piece>> open = new HashMap<>();
    Deque<Piece> path = new ArrayDeque<>();
    for (Piece first : all) {
      for (enter(first, open, path); !path.isEmpty(); ) {
        Piece piece = path.element();
        Iterator<Piece> earlier = requireNonNull(open.get(piece));
        if (!earlier.hasNext()) {
          piece.index = sorted.size();
          sorted.add(path.pop());
          open.remove(piece);
          piece.before.forEach(other -> other.after.add(piece));
        } else if (!enter(earlier.next(), open, path)) {
          // Only a trace with gaps has a cycle.
          earlier.remove();
        }
      }
    }
    return sorted;
  }

  /** Returns false if the piece is on the path already. */
  private static boolean enter(Piece piece, Map<Piece, Iterator<Piece>> open, Deque<Piece> path) {
    if (piece.index >= 0) {
      return true;
    } else if (open.putIfAbsent(piece, piece.before.iterator()) != null) {
      return false;
    }
    path.push(piece);
    return true;
  }
}
