package dev.behest.admin.graph;

import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Server;
import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Mark;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What each slot and device did while the main order ran. Times are nanoseconds since it began.
 *
 * @param hits those of the whole job
 */
public record Timeline(long length, List<Lane> lanes, List<Transfer> transfers, Mark.Hits hits) {
  /** A stretch of time. */
  public record Interval(long start, long end) {
    public long nanos() {
      return end - start;
    }
  }

  /**
   * One slot or device, or the thread of a main order that has no slot.
   *
   * @param present when it could serve the job. That is never, unless it is a regular slot.
   * @param stints in order
   */
  public record Lane(String client, String name, List<Interval> present, List<Stint> stints) {
    public boolean isSlot() {
      return Mark.Stint.isSlot(name);
    }

    public List<Interval> idle() {
      List<Interval> idle = new ArrayList<>();
      for (Interval stay : present) {
        long free = stay.start;
        for (Stint stint : stints) {
          if (stint.start > free && free < stay.end) {
            idle.add(new Interval(free, Math.min(stint.start, stay.end)));
          }
          free = Math.max(free, stint.end);
        }
        if (free < stay.end) {
          idle.add(new Interval(free, stay.end));
        }
      }
      return idle;
    }

    @Override
    public String toString() {
      return client + " " + name;
    }
  }

  /**
   * A use of a lane.
   *
   * @param order null for many short orders
   * @param busy how much of it was not gaps between those
   */
  public record Stint(
      Mark.Use use,
      @Nullable OrderHeader order,
      boolean hasFailed,
      long start,
      long end,
      long busy) {}

  /** {@code from} is null for a store. */
  public record Transfer(@Nullable String from, String to, long bytes, long start, long end) {}

  /** {@code running} stands in for the stints that have yet to end. */
  public static Timeline of(Trace trace, RatedGraph graph, List<Server.Client> running) {
    long length = Math.max(1, graph.main().end);
    List<Lane> lanes = new ArrayList<>();
    List<Transfer> transfers = new ArrayList<>();
    for (Trace.Source source : trace.sources.values()) {
      LongUnaryOperator time =
          marked -> Math.clamp(source.timeOf(marked) - graph.origin(), 0, length);
      Map<String, Lane> own = slotsOf(source, graph.origin(), length);
      Function<String, Lane> lane =
          name ->
              own.computeIfAbsent(
                  name, _ -> new Lane(source.name, name, List.of(), new ArrayList<>()));
      for (Trace.Stint each : source.stints) {
        Stint stint = stintOf(each, time);
        if (stint.busy > 0) {
          lane.apply(each.mark().lane()).stints.add(stint);
        }
      }
      own.values().forEach(each -> each.stints.sort(Comparator.comparingLong(Stint::start)));
      running.stream()
          .filter(client -> client.name().equals(source.name))
          .flatMap(client -> client.activities().stream())
          .filter(it -> OrderId.root(it.job()).equals(graph.main().id))
          .filter(it -> !it.lane().equals(Mark.Stint.CALLER))
          .forEach(it -> extend(lane.apply(it.lane()), it, time, length));
      lanes.addAll(own.values());
      for (Mark.Moved move : source.moves) {
        long start = time.applyAsLong(move.start());
        transfers.add(
            new Transfer(
                move.from(), source.name, move.bytes(), start, time.applyAsLong(move.end())));
      }
    }
    lanes.sort(Comparator.comparing(lane -> !lane.name.equals(Mark.Stint.CALLER)));
    return new Timeline(length, lanes, transfers, trace.hits);
  }

  private static Stint stintOf(Trace.Stint stint, LongUnaryOperator time) {
    Mark.Stint mark = stint.mark();
    Trace.Run run = stint.run();
    long start = time.applyAsLong(mark.start());
    long end = time.applyAsLong(mark.end());
    boolean hasFailed = run != null && run.ended != null && run.ended.state() == OrderState.FAILED;
    OrderHeader order = run == null ? null : run.begun.order();
    return new Stint(mark.use(), order, hasFailed, start, end, Math.min(mark.busy(), end - start));
  }

  private static void extend(Lane lane, Activity now, LongUnaryOperator time, long length) {
    long since = time.applyAsLong(TimeUnit.MILLISECONDS.toNanos(now.since()));
    long start = Math.max(since, lane.stints.isEmpty() ? 0 : lane.stints.getLast().end);
    OrderHeader order = new OrderHeader(now.order(), null, now.procedure(), now.site());
    Mark.Use use = now.isFetching() ? Mark.Use.FETCH : Mark.Use.COMPUTE;
    lane.stints.add(new Stint(use, order, false, start, length, length - start));
  }

  private static Map<String, Lane> slotsOf(Trace.Source source, long origin, long length) {
    Map<String, Lane> lanes = new LinkedHashMap<>();
    source.membership.forEach(
        (time, member) -> {
          Long next = source.membership.higherKey(time);
          long start = Math.clamp(time - origin, 0, length);
          long end = next == null ? length : Math.clamp(next - origin, 0, length);
          for (int slot = 0; start < end && slot < member.slots(); slot++) {
            List<Interval> present =
                lanes.computeIfAbsent(
                        Mark.Stint.slot(slot),
                        name -> new Lane(source.name, name, new ArrayList<>(), new ArrayList<>()))
                    .present;
            boolean goesOn = !present.isEmpty() && present.getLast().end == start;
            present.add(new Interval(goesOn ? present.removeLast().start : start, end));
          }
        });
    return lanes;
  }

  /** How many slots each client had that had any. */
  public List<Integer> slotsByClient() {
    Map<String, Integer> counts = new LinkedHashMap<>();
    lanes.stream()
        .filter(lane -> !lane.present.isEmpty())
        .forEach(lane -> counts.merge(lane.client, 1, Integer::sum));
    return List.copyOf(counts.values());
  }

  public long bytesMoved() {
    return transfers.stream().mapToLong(Transfer::bytes).sum();
  }

  /**
   * The speed at which values of a megabyte or more arrived, over the time that any was arriving.
   */
  public OptionalDouble bytesASecond() {
    Map<String, Long> busyUntil = new HashMap<>();
    long bytes = 0;
    long nanos = 0;
    for (Transfer each :
        transfers.stream().sorted(Comparator.comparingLong(Transfer::start)).toList()) {
      if (each.bytes >= 1 << 20 && each.end > each.start) {
        bytes += each.bytes;
        nanos += Math.max(0, each.end - Math.max(each.start, busyUntil.getOrDefault(each.to, 0L)));
        busyUntil.merge(each.to, each.end, Math::max);
      }
    }
    return bytes == 0 ? OptionalDouble.empty() : OptionalDouble.of(1e9 * bytes / nanos);
  }
}
