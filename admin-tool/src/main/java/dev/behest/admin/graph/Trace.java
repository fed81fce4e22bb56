package dev.behest.admin.graph;

import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.MarkReader;
import dev.behest.protocol.trace.Segment;
import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A job's marks, as far as they have been read. Any may be missing after a crash. */
public final class Trace {
  /** More would take gigabytes to analyse. */
  static final int MOST_RUNS = 1_000_000;

  private static final int MOST_STINTS = 10_000_000;

  /** A longer delay is taken for a difference between clocks. */
  private static final long MOST_DELAY = TimeUnit.MILLISECONDS.toNanos(250);

  /** One running of one order. */
  static final class Run {
    final Source source;
    final Mark.Begun begun;
    final List<Mark.Stretch> stretches = new ArrayList<>(1);
    final List<Mark.Called> calls = new ArrayList<>(0);
    Mark.@Nullable Ended ended;
    String output = "";

    Run(Source source, Mark.Begun begun) {
      this.source = source;
      this.begun = begun;
    }
  }

  /** {@code run} is null for many short uses. */
  record Stint(Mark.Stint mark, @Nullable Run run) {}

  /** What one client has marked. */
  static final class Source {
    final String name;
    final List<Stint> stints = new ArrayList<>();
    final List<Mark.Moved> moves = new ArrayList<>();

    /** By the server's clock. */
    final NavigableMap<Long, Mark.Member> membership = new TreeMap<>();

    private final Map<Integer, Run> runs = new HashMap<>();
    private long lastSent;
    private long leastDelay = Long.MAX_VALUE;

    Source(String name) {
      this.name = name;
    }

    boolean hasGone() {
      return !membership.isEmpty() && membership.lastEntry().getValue().slots() == 0;
    }

    long lastHeard() {
      return timeOf(lastSent);
    }

    /** On the server's clock. */
    long timeOf(long marked) {
      boolean differs = leastDelay < -MOST_DELAY / 100 || leastDelay > MOST_DELAY;
      return marked + (differs ? leastDelay : 0);
    }
  }

  final Map<String, Source> sources = new TreeMap<>();
  final List<Run> runs = new ArrayList<>();
  Mark.Hits hits = Mark.Hits.NONE;
  private long position;
  private long stints;
  private long lastHeard;

  /** Reads what has been added since the last call, and returns whether there was any. */
  public boolean read(Records store, JobId job) throws RemoteException {
    long before = position;
    for (Segment.Page page = store.trace(job, position);
        !page.segments().isEmpty();
        page = store.trace(job, position)) {
      if (runs.size() > MOST_RUNS || stints > MOST_STINTS) {
        throw new RefusedException(
            "Job %s is too large to analyse: the limits are %,d recorded orders and %,d uses of slots. Try a shorter run, without --trace."
                .formatted(job, MOST_RUNS, MOST_STINTS));
      }
      page.segments().forEach(this::add);
      position = page.last();
    }
    return position != before;
  }

  public void add(Segment segment) {
    Source source = sources.computeIfAbsent(segment.client(), Source::new);
    MarkReader reader = new MarkReader(segment.bytes());
    List<Mark> marks = reader.marks();
    long received = TimeUnit.MILLISECONDS.toNanos(segment.received());
    lastHeard = Math.max(lastHeard, segment.received());
    if (marks.getFirst() instanceof Mark.Member member) {
      Collection<Source> meant =
          source.name.equals(Segment.EVERY_CLIENT) ? sources.values() : List.of(source);
      meant.forEach(client -> client.membership.put(received, member));
    } else if (reader.sent() > source.lastSent) {
      // Otherwise it was sent again, to a server that had restarted.
      source.lastSent = reader.sent();
      source.leastDelay = Math.min(source.leastDelay, received - reader.sent());
      marks.forEach(mark -> add(mark, source));
    }
  }

  /** In milliseconds since 1970. */
  public long lastHeard() {
    return lastHeard;
  }

  /** False until the main order has begun, and for a job of a release that kept no traces. */
  public boolean hasBegun() {
    return runs.stream().anyMatch(run -> run.begun.order().parent() == null);
  }

  private void add(Mark mark, Source source) {
    switch (mark) {
      case Mark.Begun begun -> {
        runs.add(new Run(source, begun));
        source.runs.put(begun.run(), runs.getLast());
      }
      case Mark.Called call -> with(source, call.run(), run -> run.calls.add(call));
      case Mark.Stretch stretch -> with(source, stretch.run(), run -> run.stretches.add(stretch));
      case Mark.Ended ended -> with(source, ended.run(), run -> run.ended = ended);
      case Mark.Output output -> with(source, output.run(), run -> run.output += output.text());
      case Mark.Stint stint -> {
        stints++;
        source.stints.add(new Stint(stint, source.runs.get(stint.run())));
      }
      case Mark.Moved moved -> source.moves.add(moved);
      case Mark.Hits more -> hits = hits.plus(more);
      case Mark.Member _ -> {}
    }
  }

  private static void with(Source source, int number, Consumer<Run> action) {
    Run run = source.runs.get(number);
    if (run != null) {
      action.accept(run);
    }
  }
}
