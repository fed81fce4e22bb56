package dev.behest.admin.graph;

import dev.behest.protocol.trace.Work;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;

/**
 * The orders that gave a job its answer. An order that ran twice stands once, and a wrong guess not
 * at all.
 *
 * @param vertices the main order first, and each after its parent
 * @param pieces each after all that it waits for
 * @param values how many there are
 * @param origin when the main order began, in nanoseconds since 1970
 */
public record RatedGraph(List<Vertex> vertices, List<Piece> pieces, int values, long origin) {
  /**
   * The trace must have {@link Trace#hasBegun begun}. {@code nowMillis} ends what has not ended.
   */
  public static RatedGraph of(Trace trace, long nowMillis, boolean isOver) {
    return new Rating(trace, TimeUnit.MILLISECONDS.toNanos(nowMillis), isOver).graph();
  }

  public Vertex main() {
    return vertices.getFirst();
  }

  public long work() {
    return main().workWithChildren();
  }

  /** The length of the critical path. */
  public long span() {
    return earliestEnds()[main().pieces.getLast().index];
  }

  public long sum(ToLongFunction<Work> part) {
    return pieces.stream().mapToLong(piece -> part.applyAsLong(piece.work)).sum();
  }

  /** When each piece would end, given slots for all and no delay in transfer. */
  public long[] earliestEnds() {
    long[] ends = new long[pieces.size()];
    for (Piece piece : pieces) {
      long start = 0;
      for (Piece earlier : piece.before) {
        start = Math.max(start, ends[earlier.index]);
      }
      ends[piece.index] = start + piece.work.span();
    }
    return ends;
  }
}
