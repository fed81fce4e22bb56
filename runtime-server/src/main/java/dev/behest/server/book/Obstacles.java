package dev.behest.server.book;

import dev.behest.protocol.Needs;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what a job is waiting for. */
record Obstacles(Collection<ClientEntry> clients, Planner planner, long now) {
  /** Returns null unless the job has a ready order and no client that could take it. */
  @Nullable String of(JobEntry job) {
    List<ClientEntry> able =
        clients.stream()
            .filter(client -> client.hello.slots() > 0 && client.mayServe(job))
            .toList();
    if (job.isAttached && job.attached == null) {
      return "its run process, to come back after the server's restart";
    } else if (!job.hasReady()) {
      return null;
    } else if (able.isEmpty()) {
      return "a client. Start one with 'behest client'";
    }
    return Stream.concat(job.firstPlanned(), Stream.of(job.nextReady(true), job.nextSuspect()))
        .map(order -> order == null || order.unclaimed ? null : of(order, able))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(
            able.stream().noneMatch(client -> client.serves(job))
                ? "a client that is not running a job with other -D properties, locale or time zone"
                : null);
  }

  private @Nullable String of(OrderEntry order, List<ClientEntry> able) {
    Needs needs = order.spec.needs();
    String name = order.spec.header().procedureName();
    if (order.needsDevice() && able.stream().noneMatch(client -> client.hasDeviceFor(order.job))) {
      return "a client that has a device, which @Order(device = true) asks for";
    } else if (able.stream().noneMatch(client -> client.traits().meet(needs))) {
      return "a client with %s, which %s asks for".formatted(needs.inWords(), name);
    } else if (able.stream().noneMatch(client -> client.couldRun(order))) {
      return "a client with %,d MB of free disk, for the files of %s"
          .formatted(order.load().onDisk() >> 20, name);
    }
    return able.stream().noneMatch(client -> planner.admits(client, order, now))
        ? "a client that the server's policy admits for " + name
        : null;
  }
}
