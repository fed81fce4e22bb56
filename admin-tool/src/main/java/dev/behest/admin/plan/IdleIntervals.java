package dev.behest.admin.plan;

import static java.util.Objects.requireNonNullElse;

import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.RatedGraph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** When each sequence of a schedule has nothing running. */
final class IdleIntervals {
  /** For each sequence, the ends of its pieces by their starts. */
  private final List<NavigableMap<Long, Long>> busy = new ArrayList<>();

  private final long[] work;

  IdleIntervals(RatedGraph graph, Schedule schedule) {
    work = new long[schedule.plan.count()];
    Arrays.stream(work).forEach(_ -> busy.add(new TreeMap<>()));
    for (Piece piece : graph.pieces()) {
      int sequence = schedule.plan.of(piece.vertex);
      if (schedule.end(piece) > schedule.start(piece)) {
        busy.get(sequence).put(schedule.start(piece), schedule.end(piece));
        work[sequence] += schedule.end(piece) - schedule.start(piece);
      }
    }
  }

  /**
   * The sequences with room for that long between the two times. Only those with more work than
   * {@code from} count, so that moves empty the small ones and never go round in a circle.
   */
  IntStream fitting(int from, long earliest, long nanos, long latest) {
    return IntStream.range(1, work.length)
        .filter(to -> work[to] > work[from] || (work[to] == work[from] && to < from))
        .filter(to -> firstStart(busy.get(to), earliest, nanos) + nanos <= latest);
  }

  private static long firstStart(NavigableMap<Long, Long> busy, long earliest, long nanos) {
    long start = earliest;
    for (Map.Entry<Long, Long> taken :
        busy.tailMap(requireNonNullElse(busy.floorKey(earliest), earliest)).entrySet()) {
      if (start + nanos <= taken.getKey()) {
        break;
      }
      start = Math.max(start, taken.getValue());
    }
    return start;
  }
}
