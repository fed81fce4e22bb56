package dev.behest.client.recording;

import dev.behest.protocol.Payload;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.MarkWriter;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Gathers one job's marks on one client. Thread safe.
 *
 * <p>Reading the clock costs more than a small order does, so not all are timed. An order is if it
 * comes from another thread, or if its caller is timed and {@link Gauge expected} to be long. The
 * rest pass as their caller's own time. A timed order is recorded if it proves long, and otherwise
 * folded into its caller as a sum. What counts as long grows with the trace, which bounds that.
 */
public final class Recorder {
  /** So many orders are recorded however short they are, which shows a small job whole. */
  private static final int FIRST_RUNS = 500;

  private static final long LONG_NANOS = 1_000_000;

  /** On all clients together. */
  private static final int RUNS_A_DOUBLING = 50_000;

  private static final int MOST_DOUBLINGS = 30;
  private static final int STINTS_A_RUN = 4;
  private static final int MARKS_A_SEGMENT = 20_000;

  /** Whether every order is timed and recorded. */
  final boolean recordsAll;

  private final long clockOffset =
      ChronoUnit.NANOS.between(Instant.EPOCH, Instant.now()) - System.nanoTime();
  private final Queue<Mark> marks = new ConcurrentLinkedQueue<>();
  private final Map<String, Lane> lanes = new ConcurrentHashMap<>();
  private final AtomicInteger runs = new AtomicInteger();
  private final AtomicLong stints = new AtomicLong();
  private final AtomicReference<Mark.Hits> hits = new AtomicReference<>(Mark.Hits.NONE);
  private volatile int runsADoubling = RUNS_A_DOUBLING;
  private volatile long threshold;

  public Recorder(boolean recordsAll) {
    this.recordsAll = recordsAll;
  }

  /** This client has that part of the job's slots. */
  public void setShare(double share) {
    runsADoubling = (int) Math.max(FIRST_RUNS, RUNS_A_DOUBLING * Math.min(1, share));
  }

  /** What lasts this long has a mark of its own. */
  long threshold() {
    return threshold;
  }

  int nextRun() {
    int run = runs.incrementAndGet();
    raiseThreshold();
    return run;
  }

  /** One order that keeps stopping and starting can make any number of these. */
  void addStint(Mark.Stint stint) {
    stints.incrementAndGet();
    raiseThreshold();
    add(stint);
  }

  private void raiseThreshold() {
    long size = Math.max(runs.get(), stints.get() / STINTS_A_RUN);
    if (size >= FIRST_RUNS && !recordsAll) {
      threshold = LONG_NANOS << Math.min(MOST_DOUBLINGS, (size - FIRST_RUNS) / runsADoubling);
    }
  }

  /** Turns a reading of {@link System#nanoTime} into a mark's time. */
  long timeOf(long nanoTime) {
    return nanoTime + clockOffset;
  }

  void add(Mark mark) {
    marks.add(mark);
  }

  Lane lane(String name) {
    Lane known = lanes.get(name);
    return known != null ? known : lanes.computeIfAbsent(name, _ -> new Lane(name, this));
  }

  public void count(Mark.Hits more) {
    hits.accumulateAndGet(more, Mark.Hits::plus);
  }

  /** A large value has just arrived. */
  public void moved(Payload.Stored value, @Nullable String from, long nanos) {
    long now = timeOf(System.nanoTime());
    add(new Mark.Moved(Edge.valueOf(value.id()), from, value.size(), now - nanos, now));
  }

  /** Marks what has only been summed so far, and returns how many segments there are to take. */
  public int conclude() {
    lanes.values().forEach(Lane::flush);
    Mark.Hits counted = hits.getAndSet(Mark.Hits.NONE);
    if (!counted.equals(Mark.Hits.NONE)) {
      add(counted);
    }
    return Math.ceilDiv(marks.size(), MARKS_A_SEGMENT);
  }

  /** The bytes of the next segment, or null if there is none. For one thread at a time. */
  public byte @Nullable [] take() {
    List<Mark> taken = new ArrayList<>();
    while (taken.size() < MARKS_A_SEGMENT && !marks.isEmpty()) {
      taken.add(marks.remove());
    }
    return taken.isEmpty() ? null : MarkWriter.write(timeOf(System.nanoTime()), taken);
  }
}
