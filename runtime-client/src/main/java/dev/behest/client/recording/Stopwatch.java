package dev.behest.client.recording;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Effort;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.Work;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The time of one timed order, and of the untimed ones below it.
 *
 * <p>It is cut into stretches wherever the order needs a recorded one, whether or not it then has
 * to wait. So the marks do not depend on how many slots there were. Waits for short calls cut
 * nothing, but move the order's {@link Moment#clock} on.
 */
public final class Stopwatch {
  /** Finding the source line takes a walk of the stack. */
  private static final long LEAST_PLACED_NANOS = 2_000_000;

  private static final int MOST_OUTPUT_BYTES = 4096;

  public final Recorder recorder;

  /** That of the nearest timed ancestor in this process. */
  public final @Nullable Stopwatch above;

  /** Whether the calls that its order makes are timed. */
  public boolean timesCalls;

  /** As {@link Activity#progress}. */
  public volatile double progress = -1;

  // These belong to the thread that runs its order.
  private long own;
  private long copying;
  private long fetching;
  private long stall;
  private long stalls;
  private long parallel;
  private long suited;
  private long onDevice;
  private long ownBefore;
  private long stallBefore;
  private @Nullable Lineage passed;
  private List<Edge> readInPassing = List.of();

  // Guarded by this.
  private int stretches;
  private long helped;
  private long shortCalls;
  private long shortNanos;
  private long below;
  private long foldedOrders;
  private @Nullable Sources adopted;
  private int outputBytes;
  private String heldOutput = "";

  private final Supplier<OrderHeader> header;
  private long started;
  private volatile int run;

  public Stopwatch(Recorder recorder, @Nullable Stopwatch above, Supplier<OrderHeader> header) {
    this.recorder = recorder;
    this.above = above;
    this.header = header;
  }

  public void start(long nanoTime) {
    started = nanoTime;
  }

  public long started() {
    return started;
  }

  /** Has it recorded, and its ancestors. Returns its number in the marks. */
  public int announce() {
    if (run == 0) {
      Deque<Stopwatch> unknown = new ArrayDeque<>(2);
      for (Stopwatch next = this; next != null && next.run == 0; next = next.above) {
        unknown.push(next);
      }
      unknown.forEach(Stopwatch::begin);
    }
    return run;
  }

  private synchronized void begin() {
    if (run == 0) {
      int number = recorder.nextRun();
      recorder.add(new Mark.Begun(number, header.get(), recorder.timeOf(started)));
      run = number;
      markOutput();
    }
  }

  public synchronized void printed(byte[] bytes, String charset) {
    int length = Math.min(bytes.length, MOST_OUTPUT_BYTES - outputBytes);
    if (length > 0) {
      outputBytes += length;
      heldOutput += new String(bytes, 0, length, Charset.forName(charset));
      markOutput();
    }
  }

  private void markOutput() {
    if (run != 0 && !heldOutput.isEmpty()) {
      recorder.add(new Mark.Output(run, heldOutput));
      heldOutput = "";
    }
  }

  public Activity activity(JobId job, String lane, boolean isFetching) {
    announce();
    OrderHeader order = header.get();
    long since = TimeUnit.NANOSECONDS.toMillis(recorder.timeOf(started));
    return new Activity(
        job, lane, order.id(), order.procedure(), order.site(), since, progress, isFetching);
  }

  void add(Mark.Use use, long nanos) {
    if (use == Mark.Use.COMPUTE) {
      own += nanos;
    } else if (use == Mark.Use.FETCH) {
      fetching += nanos;
    } else {
      help(nanos);
    }
  }

  private synchronized void help(long nanos) {
    helped += nanos;
    below += nanos;
  }

  public void addCopying(long nanos) {
    copying += nanos;
  }

  void ranPortion(boolean isOnDevice, boolean isSuited, long nanos) {
    onDevice += isOnDevice ? nanos : 0;
    parallel += isOnDevice ? 0 : nanos;
    suited += isSuited && !isOnDevice ? nanos : 0;
  }

  long own() {
    return own;
  }

  /** {@code uncharged} is the own time that its meter has yet to add. */
  Moment moment(long uncharged, long nanoTime) {
    long clock = own + uncharged + stall;
    return new Moment(this, stretches, clock, clock - ownBefore - stallBefore, nanoTime);
  }

  /** Where an untimed call below it is taken to have been made, if that turns out to matter. */
  public synchronized Moment guessMoment(boolean hasWaitedLong, long nanoTime) {
    long offset = hasWaitedLong ? 0 : Math.max(0, own - ownBefore);
    return new Moment(this, stretches, 0, offset, nanoTime);
  }

  /** An order below it has ended. */
  public synchronized void include(Effort effort) {
    below += effort.nanos();
    if (!effort.isRecorded()) {
      shortCalls++;
      shortNanos += effort.nanos();
      foldedOrders += effort.orders();
    }
  }

  /** Nobody knows where that one is needed, so it is by the next wait. */
  public synchronized void adopt(OrderId order) {
    adopted = Sources.join(adopted, new Sources(order));
  }

  /** Untimed orders have run as part of its own time. */
  public synchronized void includeUntimed(long orders) {
    foldedOrders += orders;
  }

  void pass(Lineage value, List<Edge> read) {
    passed = Lineage.join(passed, value);
    if (!read.isEmpty()) {
      readInPassing = readInPassing.isEmpty() ? new ArrayList<>() : readInPassing;
      readInPassing.addAll(read);
    }
  }

  boolean learnsFrom(Lineage value, List<Edge> read) {
    return passed != null
        || !read.isEmpty()
        || Sources.areNew(value.sources)
        || value.ready > own + stall;
  }

  void await(Lineage value, List<Edge> read, long uncharged, Supplier<String> place) {
    Lineage all = requireNonNull(Lineage.join(passed, value));
    passed = null;
    if (read.isEmpty() && !Sources.areNew(all.sources)) {
      stallUntil(all.ready - uncharged);
    } else {
      boolean isLong = own + uncharged - ownBefore >= LEAST_PLACED_NANOS;
      cutFor(all, read, uncharged, isLong ? place.get() : "");
    }
  }

  /** Short calls that have had to wait for recorded ones go into the next stretch. */
  private synchronized void cutFor(Lineage needed, List<Edge> read, long uncharged, String place) {
    long ready = needed.ready - uncharged;
    if (needed.followsSources) {
      Work.Folded tail = takeShortCalls(ready - own - stall);
      cut(needed.sources, read, uncharged, place);
      shortCalls += tail.calls();
      shortNanos += tail.nanos();
      stallUntil(ready);
    } else {
      stallUntil(ready);
      cut(needed.sources, read, uncharged, place);
    }
  }

  /** Takes a chain of that length out of the present stretch, as far as that has short calls. */
  synchronized Work.Folded takeShortCalls(long chain) {
    if (chain <= 0) {
      return Work.Folded.NONE;
    }
    long nanos = Math.min(chain, shortNanos);
    long calls = nanos == 0 ? 0 : Math.max(1, Math.round((double) shortCalls * nanos / shortNanos));
    shortNanos -= nanos;
    shortCalls = Math.max(0, shortCalls - calls);
    return new Work.Folded(calls, nanos, chain, 1);
  }

  synchronized void resumed() {
    if (adopted != null) {
      cut(null, List.of(), 0, "");
    }
  }

  /**
   * To be called once its meter has done with it.
   *
   * @param last what the order has returned unready, if anything
   */
  public synchronized Effort end(
      OrderState state, @Nullable Lineage last, Supplier<List<PortionTime>> portions) {
    Lineage all = Lineage.join(passed, last != null && last.maker() == this ? last : null);
    passed = null;
    long nanos = own + below;
    if (run == 0 && nanos + fetching < recorder.threshold() && state == OrderState.FINISHED) {
      return new Effort(nanos, 1 + foldedOrders, false);
    }
    if (all != null) {
      cutFor(all, List.of(), 0, "");
    }
    cut(null, List.of(), 0, "");
    long now = recorder.timeOf(System.nanoTime());
    recorder.add(new Mark.Ended(run, now, state, copying, fetching, foldedOrders, portions.get()));
    return new Effort(nanos, 1, true);
  }

  private void stallUntil(long clock) {
    if (clock > own + stall) {
      stall = clock - own;
      stalls++;
    }
  }

  private synchronized void cut(
      @Nullable Sources needed, List<Edge> read, long uncharged, String place) {
    List<Edge> awaited = new ArrayList<>(1);
    Sources all = Sources.join(needed, adopted);
    if (all != null) {
      all.await(stretches, awaited);
    }
    if (!read.isEmpty() || !readInPassing.isEmpty()) {
      List<Edge> parts = Stream.concat(readInPassing.stream(), read.stream()).toList();
      Set<@Nullable OrderId> named = new HashSet<>();
      parts.forEach(part -> named.add(part.producer()));
      awaited.removeIf(edge -> named.contains(edge.producer()));
      awaited.addAll(parts);
      readInPassing = List.of();
    }
    long spent = own + uncharged - ownBefore;
    long offSlots = Math.min(onDevice, spent);
    long onSlots = Math.min(parallel, spent - offSlots);
    Work.Folded folded = new Work.Folded(shortCalls, shortNanos, stall - stallBefore, stalls);
    Work work = new Work(spent, onSlots, Math.min(suited, onSlots), helped, offSlots, folded);
    recorder.add(new Mark.Stretch(announce(), work, awaited, place));
    stretches++;
    ownBefore += spent;
    stallBefore = stall;
    adopted = null;
    parallel = suited = onDevice = helped = shortCalls = shortNanos = stalls = 0;
  }
}
