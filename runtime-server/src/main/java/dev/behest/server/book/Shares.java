package dev.behest.server.book;

import static java.util.Comparator.comparingInt;

import java.util.Collection;
import java.util.List;

/**
 * Keeps one job from crowding others out. A busy client asks for nothing, so it is given a few
 * orders of every job unasked, and divides its time among them itself. Jobs whose settings keep
 * them apart divide the clients instead.
 */
record Shares(Collection<JobEntry> jobs, Collection<ClientEntry> clients) {
  void tick() {
    for (ClientEntry client : clients) {
      client.heldFor = null;
      client.waiting.clear();
      if (jobs.size() > 1) {
        client.attempts.values().stream()
            .filter(OrderEntry::mayBeWaiting)
            .forEach(order -> client.waiting.merge(order.job, 1, Integer::sum));
      }
    }
    long kinds = jobs.stream().map(job -> job.settings).distinct().count();
    for (JobEntry job : jobs) {
      job.owed =
          (int)
              clients.stream()
                  .filter(client -> owes(client, job) && client.active(job) == 0)
                  .count();
      if (job.hasReady()) {
        holdClientIfDue(job, kinds);
      }
    }
  }

  /** Whether the client is busy with other jobs, and has too little of this one to fill a share. */
  boolean owes(ClientEntry client, JobEntry job) {
    return client.hello.slots() > 0
        && client.appetite != null
        && client.suspect() == null
        && client.hasRivalOf(job)
        && client.serves(job)
        && client.active(job) <= Math.ceilDiv(client.hello.slots(), 2);
  }

  private void holdClientIfDue(JobEntry job, long kinds) {
    List<ClientEntry> able =
        clients.stream()
            .filter(client -> client.hello.slots() > 0 && client.mayServe(job))
            .toList();
    long serving = able.stream().filter(client -> client.serves(job)).count();
    if (serving < Math.max(1, able.size() / kinds)) {
      able.stream()
          .filter(client -> client.heldFor == null && !client.serves(job) && mayRunDry(client))
          .min(comparingInt(client -> client.attempts.size()))
          .ifPresent(client -> client.heldFor = job);
    }
  }

  /** A guess may never end, and an order that waits may need this very client to go on. */
  private static boolean mayRunDry(ClientEntry client) {
    return client.attempts.values().stream()
            .anyMatch(order -> !order.unclaimed && !order.mayBeWaiting())
        && client.attempts.values().stream().noneMatch(order -> order == order.job.main);
  }
}
