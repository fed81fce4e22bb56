package dev.behest.admin.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A cluster's network in simulated time. Transfers share each link equally. */
final class Links {
  /** For finding a source and asking it. */
  private static final long LATENCY_NANOS = 1_000_000;

  /** With fewer, rates are worked out again at every change. */
  private static final int MANY_FLOWS = 64;

  private static final class Flow {
    final int[] path;
    final Runnable onArrival;
    double left;
    double rate;

    Flow(int[] path, long bytes, Runnable onArrival) {
      this.path = path;
      this.left = (double) bytes;
      this.onArrival = onArrival;
    }
  }

  private final Cluster cluster;
  private final Agenda agenda;
  private final long quantum;
  private final int[] users;
  private final List<Flow> flows = new ArrayList<>();
  private long updated;
  private long nextUpdate = Long.MAX_VALUE;

  /** Among many transfers, a change may take {@code quantum} to have its effect. */
  Links(Cluster cluster, Agenda agenda, long quantum) {
    this.cluster = cluster;
    this.agenda = agenda;
    this.quantum = quantum;
    this.users = new int[cluster.links()];
  }

  void send(int from, int to, long size, Runnable onArrival) {
    if (from == to) {
      agenda.after(LATENCY_NANOS, onArrival);
      return;
    }
    Flow flow = new Flow(cluster.linksBetween(from, to), size, onArrival);
    flows.add(flow);
    Arrays.stream(flow.path).forEach(link -> users[link]++);
    updateAfter(0);
  }

  private void updateAfter(long nanos) {
    long time = agenda.now() + Math.max(nanos, flows.size() > MANY_FLOWS ? quantum : 0);
    if (time < nextUpdate) {
      nextUpdate = time;
      agenda.after(
          time - agenda.now(),
          () -> {
            if (nextUpdate == time) {
              update();
            }
          });
    }
  }

  private void update() {
    for (Flow flow : flows) {
      flow.left -= flow.rate * (agenda.now() - updated);
      if (flow.left < 1) {
        Arrays.stream(flow.path).forEach(link -> users[link]--);
        agenda.after(LATENCY_NANOS, flow.onArrival);
      }
    }
    flows.removeIf(flow -> flow.left < 1);
    updated = agenda.now();
    nextUpdate = Long.MAX_VALUE;
    double soonest = Double.MAX_VALUE;
    for (Flow flow : flows) {
      flow.rate = Double.MAX_VALUE;
      for (int link : flow.path) {
        flow.rate = Math.min(flow.rate, cluster.bytesANano(link) / users[link]);
      }
      soonest = Math.min(soonest, flow.left / flow.rate);
    }
    if (!flows.isEmpty()) {
      updateAfter((long) Math.ceil(soonest));
    }
  }
}
