package dev.behest.admin.graph;

import dev.behest.admin.report.Analysis;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Records;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Mark;
import dev.behest.protocol.trace.MarkWriter;
import dev.behest.protocol.trace.Segment;
import dev.behest.protocol.trace.Work;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the trace of a job that is made up. Times are seconds, and sizes megabytes. */
public final class Sketch {
  public static final long SECOND = 1_000_000_000;
  private static final long ORIGIN = 1_800_000_000 * SECOND;
  private static final JobId JOB = new JobId(7);

  public final Order main = new Order("main", null, List.of());
  private final Map<String, List<Mark>> marks = new LinkedHashMap<>();
  private final Map<String, Integer> slots = new LinkedHashMap<>();
  private final Map<String, Long> skews = new HashMap<>();
  private final List<Order> orders = new ArrayList<>(List.of(main));
  private long ordersRun;

  /** One order. What it is told to do happens in that order. */
  public final class Order {
    private final OrderHeader header;
    private final Order parent;
    private final List<Order> inputs;
    private final List<Mark.Stretch> stretches = new ArrayList<>();
    private final List<Mark.Stint> stints = new ArrayList<>();
    private final int run;
    private int calls;
    private int ordinal;
    private int madeIn;
    private long madeAt;
    private long madeTime;
    private Work work = Work.serial(0);
    private long bytes;
    private long copying;
    private boolean stays = true;
    private String client = "a";
    private List<PortionTime> portions = List.of();

    private Order(String name, Order parent, List<Order> inputs) {
      this.parent = parent;
      this.inputs = inputs;
      run = parent == null ? 1 : orders.size() + 1;
      header =
          parent == null
              ? new OrderHeader(OrderId.root(JOB), null, "Job.main", "")
              : new OrderHeader(
                  parent.header.id().child(parent.calls),
                  parent.header.id(),
                  "Job." + name,
                  "Job.java:" + run);
    }

    public Order call(String name, Order... producers) {
      Order child = new Order(name, this, List.of(producers));
      child.ordinal = calls++;
      child.madeIn = stretches.size();
      child.madeAt = work.span();
      child.madeTime = Long.MAX_VALUE;
      orders.add(child);
      ordersRun++;
      return child;
    }

    public Order work(double seconds) {
      return work(Work.serial(work.own() + nanos(seconds)));
    }

    /** Replaces the work of the present stretch. */
    public Order work(Work all) {
      work = all;
      ordersRun += all.folded().calls();
      return this;
    }

    public Order await(Order... children) {
      List<Edge> edges =
          Arrays.stream(children).map(child -> Edge.after(child.header.id())).toList();
      stretches.add(
          new Mark.Stretch(
              run, work, edges, parent == null ? "Job.java:" + (100 + stretches.size()) : ""));
      work = Work.serial(0);
      return this;
    }

    public Order gives(double megabytes) {
      bytes = Math.round(megabytes * 1e6);
      return this;
    }

    public Order sendsToStore() {
      stays = false;
      return this;
    }

    public Order copies(double seconds) {
      copying = nanos(seconds);
      return this;
    }

    public Order spent(PortionTime... times) {
      portions = List.of(times);
      return this;
    }

    /** By default it is made just as it starts. */
    public Order made(double time) {
      madeTime = ORIGIN + nanos(time);
      return this;
    }

    public Order ran(String on, int slot, double from, double to) {
      return used(Mark.Use.COMPUTE, on, slot, from, to);
    }

    public Order used(Mark.Use use, String on, int slot, double from, double to) {
      client = on;
      long skew = skews.getOrDefault(on, 0L);
      stints.add(
          new Mark.Stint(
              Mark.Stint.slot(slot),
              use,
              run,
              ORIGIN + skew + nanos(from),
              ORIGIN + skew + nanos(to),
              nanos(to) - nanos(from)));
      return this;
    }

    private Edge output(OrderId producer) {
      return new Edge(producer, bytes == 0 ? 0 : run, bytes);
    }

    private void mark() {
      long start = stints.isEmpty() ? ORIGIN : stints.getFirst().start();
      long end = stints.isEmpty() ? ORIGIN : stints.getLast().end();
      long fetching =
          stints.stream()
              .filter(it -> it.use() == Mark.Use.FETCH)
              .mapToLong(Mark.Stint::busy)
              .sum();
      List<Mark> own = marks.computeIfAbsent(client, _ -> new ArrayList<>());
      own.add(new Mark.Begun(run, header, start));
      own.addAll(stretches);
      own.add(new Mark.Stretch(run, work, List.of(), ""));
      own.addAll(stints);
      own.add(
          new Mark.Ended(
              run, end, OrderState.FINISHED, copying, fetching, work.folded().calls(), portions));
      if (parent != null) {
        marks
            .get(parent.client)
            .add(
                new Mark.Called(
                    parent.run,
                    header.id(),
                    ordinal,
                    madeIn,
                    madeAt,
                    Math.min(madeTime, start - skews.getOrDefault(client, 0L)),
                    Work.Folded.NONE,
                    inputs.stream().map(input -> input.output(input.header.id())).toList(),
                    bytes == 0 ? List.of() : List.of(output(null)),
                    stays));
      }
    }
  }

  public static long nanos(double seconds) {
    return Math.round(seconds * SECOND);
  }

  public Sketch client(String name, int count) {
    slots.put(name, count);
    return this;
  }

  /** That client's clock is ahead. */
  public Sketch skew(String client, double seconds) {
    skews.put(client, nanos(seconds));
    return this;
  }

  /** Each segment comes twice, as it may after a server has restarted. */
  public Analysis analysis() {
    marks.clear();
    orders.forEach(Order::mark);
    Trace trace = new Trace();
    long begun = ORIGIN / 1_000_000;
    slots.forEach(
        (name, count) ->
            trace.add(
                new Segment(
                    name,
                    begun,
                    MarkWriter.write(ORIGIN, List.of(new Mark.Member(count, "site"))))));
    marks.forEach(
        (name, own) -> {
          Segment segment =
              new Segment(
                  name, begun, MarkWriter.write(ORIGIN + skews.getOrDefault(name, 0L), own));
          trace.add(segment);
          trace.add(segment);
        });
    Records.Job job =
        new Records.Job(
            JOB,
            "Job.java",
            List.of(),
            JobState.FINISHED,
            begun,
            begun,
            Ending.exited(0),
            ordersRun,
            ordersRun,
            0);
    return Analysis.of(job, trace, List.of());
  }

  public RatedGraph graph() {
    return analysis().graph();
  }
}
