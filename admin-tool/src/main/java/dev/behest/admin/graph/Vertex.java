package dev.behest.admin.graph;

import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.trace.Mark;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A recorded order, with those below it that were only counted. Times are since main began. */
public final class Vertex {
  public final OrderId id;
  public final String procedure;

  /** The file and line of its call, or empty. */
  public final String site;

  public final String client;
  public final OrderState state;
  public final long start;
  public final long end;
  public final long copying;
  public final long fetching;
  public final long folded;
  public final List<PortionTime> portions;

  /** The start of what it printed. */
  public final String output;

  /** In the order of their calls. */
  public final List<Vertex> children = new ArrayList<>(0);

  public final List<Piece> pieces = new ArrayList<>(1);

  /** The first stands for its end. */
  public final List<Value> outputs = new ArrayList<>(1);

  final Trace.Run run;
  Mark.@Nullable Called call;
  @Nullable Vertex parent;
  int index;
  long made;
  long workBelow;

  Vertex(Trace.Run run, String procedure, long origin, long now, boolean isOver) {
    Mark.Ended ended = run.ended;
    this.run = run;
    this.procedure = procedure;
    id = run.begun.order().id();
    site = run.begun.order().site();
    client = run.source.name;
    output = run.output;
    start = run.source.timeOf(run.begun.time()) - origin;
    // A client that has gone was last heard of within a moment of its end.
    long last = run.source.hasGone() ? run.source.lastHeard() : now;
    end = Math.max(start, (ended == null ? last : run.source.timeOf(ended.time())) - origin);
    state = ended != null ? ended.state() : isOver ? OrderState.CANCELLED : OrderState.RUNNING;
    copying = ended == null ? 0 : ended.copying();
    fetching = ended == null ? 0 : ended.fetching();
    folded = ended == null ? 0 : ended.folded();
    portions = ended == null ? List.of() : ended.portions();
    made = start;
  }

  /** Its place in {@link RatedGraph#vertices}. */
  public int index() {
    return index;
  }

  /** Null for the main order. */
  public @Nullable Vertex parent() {
    return parent;
  }

  /** Its number among its parent's calls, or negative if it is not a call of that order's own. */
  public long ordinal() {
    return call == null ? -1 : call.ordinal();
  }

  boolean outputsStay() {
    return call == null || call.outputsStay();
  }

  public List<Value> inputs() {
    return pieces.getFirst().needs;
  }

  public long made() {
    return made;
  }

  /** When it had been made and its producers had ended. */
  public long ready() {
    long ready = made;
    for (Value input : inputs()) {
      ready = input.isOutput() ? Math.max(ready, input.source().end) : ready;
    }
    return Math.min(ready, start);
  }

  public long work() {
    long work = 0;
    for (Piece piece : pieces) {
      work += piece.work.total();
    }
    return work;
  }

  public long workWithChildren() {
    return work() + workBelow;
  }

  public CallLine line() {
    return new CallLine(procedure, site);
  }
}
