package dev.behest.admin.report;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Timeline;
import dev.behest.admin.graph.Trace;
import dev.behest.admin.graph.Vertex;
import dev.behest.protocol.JobId;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.rmi.RemoteException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;

/** All that is worked out about one job. */
public record Analysis(
    Records.Job job,
    RatedGraph graph,
    Timeline timeline,
    CriticalPath path,
    SlotTime slots,
    List<LineTime> lines) {
  public static Analysis of(Records store, JobId id) throws RemoteException {
    Records.Job job = requireNonNull(store.status(id)).job();
    Trace trace = new Trace();
    trace.read(store, id);
    if (!trace.hasBegun()) {
      throw new RefusedException(
          "Job %s has no trace. It has not started, or it ran with -Dbehest.record=never or under a release that kept none."
              .formatted(id));
    }
    return of(job, trace, store instanceof Server server ? server.clients() : List.of());
  }

  /** The trace must have begun. {@code clients} say what is running now. */
  public static Analysis of(Records.Job job, Trace trace, List<Server.Client> clients) {
    boolean hasEnded = job.state().hasEnded();
    long now =
        !hasEnded ? System.currentTimeMillis() : job.ended() > 0 ? job.ended() : trace.lastHeard();
    RatedGraph graph = RatedGraph.of(trace, now, hasEnded);
    Timeline timeline = Timeline.of(trace, graph, hasEnded ? List.of() : clients);
    return new Analysis(
        job,
        graph,
        timeline,
        CriticalPath.of(graph),
        SlotTime.of(graph, timeline),
        LineTime.of(graph));
  }

  /** The most that any cluster could gain over one slot. */
  public double speedUpAllowed() {
    return Math.max(1, (double) graph.work() / Math.max(1, path.nanos()));
  }

  /** What an earlier attempt left does not count. */
  public double speedUp() {
    long work =
        graph.vertices().stream().filter(order -> order.start >= 0).mapToLong(Vertex::work).sum();
    return (double) work / timeline.length();
  }

  /** The mean over the job's time. */
  double slotCount() {
    return (double) slots.total() / timeline.length();
  }

  long orders() {
    return Math.max(1, job.ordersRun());
  }

  /**
   * How many times as fast as the slots a device was, over the portions that ran on both. It is
   * empty if none did.
   */
  public OptionalDouble deviceGain() {
    Map<String, double[]> places = new HashMap<>();
    graph.vertices().stream()
        .flatMap(order -> order.portions.stream())
        .filter(PortionTime::isParallel)
        .forEach(
            portion -> {
              double[] sums = places.computeIfAbsent(portion.place(), _ -> new double[4]);
              int at = portion.device() == null ? 0 : 2;
              sums[at] += (double) portion.nanos();
              sums[at + 1] += (double) portion.runs();
            });
    double onSlots = 0;
    double onDevices = 0;
    for (double[] sums : places.values()) {
      if (sums[1] > 0 && sums[3] > 0) {
        onSlots += sums[0] / sums[1] * sums[3];
        onDevices += sums[2];
      }
    }
    return onDevices == 0 ? OptionalDouble.empty() : OptionalDouble.of(onSlots / onDevices);
  }
}
