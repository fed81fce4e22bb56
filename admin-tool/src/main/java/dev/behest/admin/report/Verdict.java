package dev.behest.admin.report;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.view.Figures;
import dev.behest.protocol.trace.Work;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToLongFunction;

/**
 * What holds a job back most, and what to do about it.
 *
 * @param devices whether one helps, or would
 */
public record Verdict(Kind kind, String text, String devices) {
  /** In the order in which they are tried. */
  public enum Kind {
    BOUND_BY_TRANSFER,
    ORDERS_TOO_FINE,
    BOUND_BY_COPYING,
    NO_GAIN_FROM_DEVICE,
    BOUND_BY_PORTIONS,
    SERIAL_CHAIN,
    SLOTS_BUSY,
    UNEVEN
  }

  private static final long MANY_ORDERS = 5_000;

  /** What an order costs in its own process is a few percent of this. */
  private static final long TINY_NANOS = 1_000;

  /** A flood of shorter ones cannot be handed out fast enough, nor all timed. */
  private static final long SMALL_NANOS = 50_000;

  private static final long SHORT_NANOS = 1_000_000;
  private static final double LEAST_DEVICE_GAIN = 1.2;

  public static Verdict of(Analysis job) {
    Kind kind = kindOf(job);
    return new Verdict(kind, explain(kind, job), onDevices(job));
  }

  private static Kind kindOf(Analysis job) {
    SlotTime slots = job.slots();
    RatedGraph graph = job.graph();
    boolean isNarrow = job.speedUpAllowed() < Math.max(1.5, 0.75 * job.slotCount());
    long mean = graph.work() / job.orders();
    if ((4 * slots.transfer() > slots.total() && 2 * slots.transfer() > slots.compute())
        || 3 * graph.main().fetching > job.timeline().length()) {
      return Kind.BOUND_BY_TRANSFER;
    } else if (job.orders() >= MANY_ORDERS
        && (mean < TINY_NANOS
            || (mean < SMALL_NANOS && isNarrow)
            || (mean < SHORT_NANOS && 2 * slots.overhead() > slots.compute()))) {
      return Kind.ORDERS_TOO_FINE;
    } else if (2 * copying(graph) > graph.work()) {
      return Kind.BOUND_BY_COPYING;
    } else if (4 * graph.sum(Work::onDevice) > graph.work()
        && job.deviceGain().orElse(LEAST_DEVICE_GAIN) < LEAST_DEVICE_GAIN) {
      return Kind.NO_GAIN_FROM_DEVICE;
    } else if (2 * job.path().parallel() > job.path().nanos()
        && job.speedUpAllowed() < 1.5 * Math.max(1, job.slotCount())) {
      return Kind.BOUND_BY_PORTIONS;
    } else if (isNarrow) {
      return Kind.SERIAL_CHAIN;
    }
    return 4 * slots.compute() > 3 * slots.total() ? Kind.SLOTS_BUSY : Kind.UNEVEN;
  }

  private static String explain(Kind kind, Analysis job) {
    SlotTime slots = job.slots();
    RatedGraph graph = job.graph();
    String allowed = Figures.times(job.speedUpAllowed());
    return switch (kind) {
      case BOUND_BY_TRANSFER ->
          "Bound by transfer. %s moved, and the longest wait for it was in %s. Pass less data, do more with it in each order, or follow a plan from 'behest plan'."
              .formatted(
                  Figures.bytes(job.timeline().bytesMoved()),
                  most(job.lines(), LineTime::fetching).line());
      case ORDERS_TOO_FINE ->
          "Orders too fine. They take %s each, and most are in or below %s. Give each a millisecond of work, as by a cut-off in a recursion or a block of items for each call."
              .formatted(
                  Figures.time(graph.work() / job.orders()),
                  most(job.lines(), line -> line.orders() + line.folded()).line());
      case BOUND_BY_COPYING ->
          "Bound by copying. Encoding and decoding values is %s of the work, most of all for %s. Pass only the part that an order needs, or do more with it."
              .formatted(
                  Figures.share(copying(graph), graph.work()),
                  most(graph.vertices(), order -> order.copying).line());
      case NO_GAIN_FROM_DEVICE ->
          "No gain from a device. With its transfers, it was %s as fast as the slots. Give each P portion more work for its data, or use --device java."
              .formatted(Figures.times(job.deviceGain().orElse(1)));
      case BOUND_BY_PORTIONS ->
          "Bound by P portions, which are %s of the critical path and run on one client. More slots or a device there would help. More clients would not, until %s is split into orders."
              .formatted(Figures.share(job.path().parallel(), job.path().nanos()), longest(job));
      case SERIAL_CHAIN ->
          "A serial chain. No cluster could be more than %s as fast as one slot. Most of the chain is %s: split its data among several orders. 'behest explain' says why a call waits."
              .formatted(allowed, longest(job));
      case SLOTS_BUSY ->
          "The slots were busy, computing for %s of their time. %s"
              .formatted(
                  Figures.share(slots.compute(), slots.total()),
                  job.speedUpAllowed() > 1.5 * job.slotCount()
                      ? "More would help, up to "
                          + allowed
                          + " the speed of one. 'behest plan' says how many."
                      : "More would gain little until " + longest(job) + " is split.");
      case UNEVEN ->
          "Uneven work. Slots waited for %s of their time, though the job allows %s the speed of one. Split %s, or make its orders earlier."
              .formatted(
                  Figures.share(slots.total() - slots.compute(), slots.total()),
                  allowed,
                  longest(job));
    };
  }

  private static String onDevices(Analysis job) {
    RatedGraph graph = job.graph();
    long onDevice = graph.sum(Work::onDevice);
    long inPortions = graph.sum(work -> work.parallel() + work.helped());
    long suited = graph.sum(Work::suitedWork);
    if (onDevice > 0) {
      OptionalDouble gain = job.deviceGain();
      return "Devices did %s of the work%s."
          .formatted(
              Figures.share(onDevice, graph.work()),
              gain.isEmpty()
                  ? ""
                  : ", " + Figures.times(gain.getAsDouble()) + " as fast as the slots");
    } else if (10 * suited > graph.work()) {
      return "A device could take %s of the work.".formatted(Figures.share(suited, graph.work()));
    } else if (10 * inPortions > graph.work()) {
      return "P portions are %s of the work, but none was translated for a device. 'behest explain' says which can be."
          .formatted(Figures.share(inPortions, graph.work()));
    }
    return "A device would give no gain: %s of the work is in P portions."
        .formatted(inPortions == 0 ? "none" : "only " + Figures.share(inPortions, graph.work()));
  }

  private static String longest(Analysis job) {
    List<CriticalPath.Share> shares = job.path().shares();
    if (shares.isEmpty()) {
      return job.graph().main().procedure;
    }
    CriticalPath.Share first = shares.getFirst();
    return first.line() + (first.until().isEmpty() ? "" : " before " + first.until());
  }

  private static long copying(RatedGraph graph) {
    return graph.vertices().stream().mapToLong(order -> order.copying).sum();
  }

  private static <T> T most(List<T> all, ToLongFunction<T> measure) {
    return Collections.max(all, Comparator.comparingLong(measure));
  }
}
