package dev.behest.admin.graph;

import dev.behest.protocol.trace.Work;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A part of an order that neither waits nor makes a call. Its S portions count as coming first. */
public final class Piece {
  public final Vertex vertex;
  public final Work work;

  /** What must be there before it starts. */
  public final List<Value> needs;

  /** The order that is made as it ends. */
  public final @Nullable Vertex makes;

  /** Where the order next waits, or empty. */
  public final String place;

  final List<Piece> before = new ArrayList<>(1);
  final List<Piece> after = new ArrayList<>(1);
  int index = -1;

  Piece(Vertex vertex, Work work, List<Value> needs, @Nullable Vertex makes, String place) {
    this.vertex = vertex;
    this.work = work;
    this.needs = needs;
    this.makes = makes;
    this.place = place;
  }

  /** Its place in {@link RatedGraph#pieces}. */
  public int index() {
    return index;
  }

  /** Those that must end before it starts. */
  public List<Piece> before() {
    return before;
  }

  public List<Piece> after() {
    return after;
  }
}
