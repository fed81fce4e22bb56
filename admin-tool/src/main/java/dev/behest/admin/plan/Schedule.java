package dev.behest.admin.plan;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.graph.Piece;
import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Value;
import dev.behest.protocol.trace.Work;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;

/**
 * When each piece would run under a calculation plan. What is ready first goes first, as far as its
 * sequence and its client's slots allow. A link carries one value at a time, and a client fetches
 * each value once. It is far cheaper than a {@link Replay}, so that each move can be tried.
 */
final class Schedule {
  private record Copy(int value, int machine) {}

  final Sequences plan;
  private final Cluster cluster;
  private final Agenda agenda = new Agenda();
  private final long[] enabled;
  private final long[] starts;
  private final long[] ends;
  private final int[] missing;
  private final long[] linksFree;
  private final Map<Copy, Long> arrivals = new HashMap<>();
  private final Set<Copy> fetched = new HashSet<>();
  private final int[] slotsTaken;
  private final boolean[] isTaken;

  /** The ready pieces of sequences that are taken, and by machine those whose turn it is. */
  private final Map<Integer, Deque<Piece>> behind = new HashMap<>();

  private final Map<Integer, Deque<Piece>> due = new HashMap<>();
  private final Map<Integer, PriorityQueue<Long>> devicesFree = new HashMap<>();
  private long bytes;

  Schedule(RatedGraph graph, Cluster cluster, Sequences plan) {
    this.plan = plan;
    this.cluster = cluster;
    enabled = new long[graph.pieces().size()];
    starts = new long[enabled.length];
    ends = new long[enabled.length];
    missing = graph.pieces().stream().mapToInt(piece -> piece.before().size()).toArray();
    linksFree = new long[cluster.links()];
    slotsTaken = new int[cluster.clients() + 1];
    isTaken = new boolean[plan.count()];
    graph.pieces().stream().filter(piece -> piece.before().isEmpty()).forEach(this::enable);
    while (!agenda.isEmpty()) {
      agenda.runNext();
    }
  }

  /** What the piece takes, once it has a slot and any device that it needs. */
  static long nanosOf(Piece piece, Cluster cluster) {
    Work work = piece.work;
    return piece.vertex.parent() == null
        ? cluster.partsOf(work, true).sum()
            + Math.max(work.folded().stall(), work.folded().nanos() / cluster.allSlots())
        : cluster.partsOf(work, false).sum() + work.folded().nanos();
  }

  long finish() {
    return agenda.now();
  }

  long bytesMoved() {
    return bytes;
  }

  /** When all that it waits for had ended, though their data may not have come. */
  long enabled(Piece piece) {
    return enabled[piece.index()];
  }

  long start(Piece piece) {
    return starts[piece.index()];
  }

  long end(Piece piece) {
    return ends[piece.index()];
  }

  private void enable(Piece piece) {
    enabled[piece.index()] = agenda.now();
    int machine = plan.clientOf(piece.vertex);
    long arrival = agenda.now();
    for (Value value : piece.needs) {
      int from = plan.clientOf(value.source());
      if (value.isOutput() && value.goesToStore()) {
        arrival = Math.max(arrival, arrivalOf(value, from, cluster.caller(), agenda.now()));
      }
      if (value.isLarge() && from != machine) {
        bytes += fetched.add(new Copy(value.number(), machine)) ? value.bytes() : 0;
        arrival =
            Math.max(
                arrival,
                arrivalOf(value, value.goesToStore() ? cluster.caller() : from, machine, arrival));
      }
    }
    agenda.after(arrival - agenda.now(), () -> offer(piece));
  }

  private long arrivalOf(Value value, int from, int to, long earliest) {
    return from == to
        ? earliest
        : arrivals.computeIfAbsent(
            new Copy(value.number(), to), _ -> send(value, from, to, earliest));
  }

  private long send(Value value, int from, int to, long earliest) {
    int[] path = cluster.linksBetween(from, to);
    long start = earliest;
    double rate = Double.MAX_VALUE;
    for (int link : path) {
      start = Math.max(start, linksFree[link]);
      rate = Math.min(rate, cluster.bytesANano(link));
    }
    for (int link : path) {
      linksFree[link] = start + Math.round(value.bytes() / cluster.bytesANano(link));
    }
    return start + Math.round(value.bytes() / rate);
  }

  private void offer(Piece piece) {
    int sequence = plan.of(piece.vertex);
    if (isTaken[sequence]) {
      behind.computeIfAbsent(sequence, _ -> new ArrayDeque<>(2)).add(piece);
    } else {
      isTaken[sequence] = true;
      due.computeIfAbsent(plan.clientOf(sequence), _ -> new ArrayDeque<>()).add(piece);
      dispatch(plan.clientOf(sequence));
    }
  }

  private void dispatch(int machine) {
    Deque<Piece> waiting = requireNonNull(due.get(machine));
    while (!waiting.isEmpty() && slotsTaken[machine] < cluster.slots()) {
      Piece piece = waiting.remove();
      slotsTaken[machine]++;
      starts[piece.index()] = agenda.now();
      agenda.after(
          nanosOf(piece, cluster) + waitForDevice(piece, machine), () -> end(piece, machine));
    }
  }

  private long waitForDevice(Piece piece, int machine) {
    Cluster.Parts parts = cluster.partsOf(piece.work, machine == cluster.caller());
    if (parts.onDevice() == 0) {
      return 0;
    }
    PriorityQueue<Long> free =
        devicesFree.computeIfAbsent(
            machine, _ -> new PriorityQueue<>(Collections.nCopies(cluster.devices(), 0L)));
    long wanted = agenda.now() + parts.serial();
    long start = Math.max(wanted, free.remove());
    free.add(start + parts.onDevice());
    return start - wanted;
  }

  private void end(Piece piece, int machine) {
    int sequence = plan.of(piece.vertex);
    ends[piece.index()] = agenda.now();
    slotsTaken[machine]--;
    isTaken[sequence] = false;
    Deque<Piece> next = behind.get(sequence);
    if (next != null && !next.isEmpty()) {
      offer(next.remove());
    }
    dispatch(machine);
    for (Piece later : piece.after()) {
      if (--missing[later.index()] == 0) {
        enable(later);
      }
    }
  }
}
