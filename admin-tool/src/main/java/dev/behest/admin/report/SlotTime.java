package dev.behest.admin.report;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Timeline;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import dev.behest.protocol.Payload;
import dev.behest.protocol.trace.Mark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * How the slots' time was spent, in nanoseconds.
 *
 * @param transfer fetching, or idle while an order with large inputs was ready
 * @param waiting idle with nothing ready
 * @param overhead copying values, between short orders, or idle while another order was ready
 */
public record SlotTime(
    long compute, long transfer, long waiting, long overhead, List<Period> periods) {
  private enum Count {
    PRESENT,
    TAKEN,
    WORKING,
    READY,
    READY_WITH_DATA
  }

  private record Change(long time, Count count, double by) {}

  public long total() {
    return compute + transfer + waiting + overhead;
  }

  static SlotTime of(RatedGraph graph, Timeline timeline) {
    List<Change> changes = new ArrayList<>();
    long working = 0;
    long fetching = 0;
    long gaps = 0;
    for (Timeline.Lane lane : timeline.lanes()) {
      lane.present().forEach(stay -> add(changes, Count.PRESENT, 1, stay.start(), stay.end()));
      for (Timeline.Stint stint : lane.isSlot() ? lane.stints() : List.<Timeline.Stint>of()) {
        long nanos = stint.end() - stint.start();
        add(changes, Count.TAKEN, 1, stint.start(), stint.end());
        gaps += nanos - stint.busy();
        if (stint.use() == Mark.Use.FETCH) {
          fetching += stint.busy();
        } else {
          working += stint.busy();
          add(changes, Count.WORKING, (double) stint.busy() / nanos, stint.start(), stint.end());
        }
      }
    }
    boolean mainHasSlot =
        timeline.lanes().stream().noneMatch(lane -> lane.name().equals(Mark.Stint.CALLER));
    long copying = 0;
    for (Vertex order : graph.vertices()) {
      boolean isWeighty =
          order.inputs().stream().mapToLong(Value::bytes).sum() >= Payload.LEAST_WEIGHTY;
      long start = Math.min(order.start, timeline.length());
      add(
          changes,
          isWeighty ? Count.READY_WITH_DATA : Count.READY,
          1,
          Math.max(0, order.ready()),
          start);
      copying += mainHasSlot || order.parent() != null ? order.copying : 0;
    }
    copying = Math.min(copying, working);
    SlotTime idle = sweep(changes, timeline.length());
    return new SlotTime(
        working - copying,
        fetching + idle.transfer,
        idle.waiting,
        copying + gaps + idle.overhead,
        idle.periods);
  }

  private static void add(List<Change> changes, Count count, double by, long start, long end) {
    if (start < end) {
      changes.add(new Change(start, count, by));
      changes.add(new Change(end, count, -by));
    }
  }

  /** Finds the periods, and shares the idle time out. */
  private static SlotTime sweep(List<Change> changes, long length) {
    changes.add(new Change(length, Count.PRESENT, 0));
    changes.sort(Comparator.comparingLong(Change::time));
    Map<Count, Double> counts = new EnumMap<>(Count.class);
    ToLongFunction<Count> count = which -> Math.round(counts.getOrDefault(which, 0.0));
    List<Period> periods = new ArrayList<>();
    long transfer = 0;
    long overhead = 0;
    long waiting = 0;
    long last = 0;
    for (Change change : changes) {
      if (change.time > last) {
        long present = count.applyAsLong(Count.PRESENT);
        long idle = Math.max(0, present - count.applyAsLong(Count.TAKEN));
        long late = Math.min(idle, count.applyAsLong(Count.READY));
        long starved = Math.min(idle - late, count.applyAsLong(Count.READY_WITH_DATA));
        overhead += late * (change.time - last);
        transfer += starved * (change.time - last);
        waiting += (idle - late - starved) * (change.time - last);
        new Period(kindOf(count.applyAsLong(Count.WORKING), present), last, change.time)
            .appendTo(periods);
        last = change.time;
      }
      counts.merge(change.count, change.by, Double::sum);
    }
    return new SlotTime(0, transfer, waiting, overhead, periods);
  }

  private static Period.Kind kindOf(long working, long present) {
    return working <= 1
        ? Period.Kind.SERIAL
        : working < present ? Period.Kind.PARTLY_PARALLEL : Period.Kind.FULLY_PARALLEL;
  }

  long nanosOf(Period.Kind kind) {
    return periods.stream().filter(period -> period.kind() == kind).mapToLong(Period::nanos).sum();
  }
}
