package dev.behest.server.book;

import dev.behest.protocol.Command;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;

/**
 * Decides which client gets which order. Idle slots are filled first, then the clients' queues,
 * taking turns among clients and among jobs. If slots are still idle, busy clients are asked to
 * share.
 */
final class Placement {
  private final SequencedMap<JobId, JobEntry> jobs;
  private final Collection<ClientEntry> clients;
  private long lastEpoch = OrderEntry.NO_EPOCH;

  /** Both are live views of the book. */
  Placement(SequencedMap<JobId, JobEntry> jobs, Collection<ClientEntry> clients) {
    this.jobs = jobs;
    this.clients = clients;
  }

  void place(Step step) {
    deal(ClientEntry::need, step);
    for (ClientEntry client : clients) {
      // A guess may never end, so what is surely needed must not wait for one.
      if (client.onlyGuessing && dealOne(client, order -> !order.unclaimed, step)) {
        client.onlyGuessing = false;
      }
    }
    deal(ClientEntry::room, step);
    askToShare(step);
  }

  /** Tells a job's clients when it has changed by an eighth, so a large cluster joins quietly. */
  void updateCapacity(Step step) {
    for (JobEntry job : jobs.values()) {
      int slots =
          clients.stream()
              .filter(client -> client.mayServe(job))
              .mapToInt(client -> client.hello.slots())
              .sum();
      if (Math.abs(slots - job.capacity) > job.capacity / 8) {
        job.capacity = slots;
        clients.stream()
            .filter(client -> client.jobs.containsKey(job))
            .forEach(client -> step.tell(client, new Command.Capacity(job.spec.id(), slots)));
      }
    }
  }

  void assign(OrderEntry order, ClientEntry client, Step step) {
    JobEntry job = order.job;
    client.open(job, step);
    order.client = client;
    order.epoch = ++lastEpoch;
    order.attempts++;
    order.started = step.now;
    client.attempts.put(order.epoch, order);
    client.jobs.merge(job, 1, Integer::sum);
    client.settings = job.spec.settings();
    client.assignedEver++;
    step.move(order, OrderState.RUNNING);
    if (order == job.main) {
      step.add(new Row.JobStarted(job.spec.id(), job.takePositions(1)));
    }
    OrderSpec spec = order.unclaimed ? order.resolved : order.resolved.claimed();
    step.tell(client, new Command.Assign(job.spec.id(), order.epoch, spec));
  }

  private void deal(ToLongFunction<ClientEntry> wanted, Step step) {
    List<ClientEntry> takers = new ArrayList<>(clients);
    while (!takers.isEmpty()) {
      takers.removeIf(
          client -> wanted.applyAsLong(client) == 0 || !dealOne(client, _ -> true, step));
    }
  }

  private boolean dealOne(ClientEntry client, Predicate<OrderEntry> wanted, Step step) {
    for (JobEntry job : jobs.values()) {
      OrderEntry order = job.nextReady();
      if (order != null && wanted.test(order) && client.serves(job)) {
        jobs.putLast(job.spec.id(), job);
        assign(job.queueFor(order).removeFirst(), client, step);
        return true;
      }
    }
    return false;
  }

  private void askToShare(Step step) {
    Map<JobEntry, Long> idleSlots = new HashMap<>();
    for (ClientEntry client : clients) {
      if (client.need() > 0) {
        for (JobEntry job : jobs.values()) {
          if (client.serves(job)) {
            idleSlots.merge(job, client.need(), Long::sum);
          }
        }
      }
    }
    long busyClients = clients.stream().filter(Placement::mayHaveSpare).count();
    for (ClientEntry client : clients) {
      List<JobId> wanted = new ArrayList<>();
      long most = 0;
      for (JobEntry job : mayHaveSpare(client) ? jobs.values() : List.<JobEntry>of()) {
        if (client.jobs.getOrDefault(job, 0) > 0 && idleSlots.containsKey(job)) {
          wanted.add(job.spec.id());
          most = Math.max(most, Math.ceilDiv(idleSlots.getOrDefault(job, 0L), busyClients));
        }
      }
      Command.Share share = new Command.Share(wanted, (int) most);
      if (!share.equals(client.asked)) {
        client.asked = share;
        step.tell(client, share);
      }
    }
  }

  private static boolean mayHaveSpare(ClientEntry client) {
    return client.hello.slots() > 0 && client.need() == 0 && !client.attempts.isEmpty();
  }
}
