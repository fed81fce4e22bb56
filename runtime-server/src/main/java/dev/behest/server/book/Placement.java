package dev.behest.server.book;

import dev.behest.protocol.Command;
import dev.behest.protocol.JobId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import dev.behest.server.policy.Policy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Decides which client gets which order. Those for which that matters are left to the {@link
 * Planner}. For the rest, idle slots are filled first, then the clients' queues, taking turns among
 * clients and among jobs. If slots are still idle, or a job is owed its {@link Shares share}, busy
 * clients are asked to give orders away. An order that is heavy in P portions goes to a client with
 * no device only if those with one have no room for it.
 */
final class Placement implements Planner.Rules {
  /** A client may never fall idle, as a guess may never end. A suspect waits this long for it. */
  static final int SUSPECT_TICKS = 60;

  /** Among more, one is always falling idle, so a request to share is lowered only at a tick. */
  private static final int FEW_CLIENTS = 32;

  private final SequencedMap<JobId, JobEntry> jobs;
  private final Collection<ClientEntry> clients;
  private final Shares shares;
  final Planner planner;
  private @Nullable ClientEntry reserved;
  private boolean hasTicked;
  private long lastEpoch = OrderEntry.NO_EPOCH;

  /** Both are live views of the book. */
  Placement(
      SequencedMap<JobId, JobEntry> jobs,
      Collection<ClientEntry> clients,
      Policy policy,
      int prefetch) {
    this.planner = new Planner(policy, prefetch, clients, this);
    this.jobs = jobs;
    this.clients = clients;
    this.shares = new Shares(jobs.values(), clients);
  }

  void place(Step step) {
    placeSuspects(step);
    for (JobEntry job : jobs.values()) {
      job.plan(planner::wants);
    }
    planner.place(jobs.values(), false, step);
    deal(ClientEntry::need, step);
    // Dealing may have uncovered more.
    planner.place(jobs.values(), false, step);
    planner.place(jobs.values(), true, step);
    planner.recall(step);
    for (ClientEntry client : clients) {
      // A guess may never end, so what is surely needed must not wait for one.
      if (client.onlyGuessing && dealNeeded(client, step)) {
        client.onlyGuessing = false;
      }
    }
    if (jobs.size() > 1) {
      dealShares(step);
    }
    deal(ClientEntry::room, step);
    if (jobs.values().stream().anyMatch(job -> !job.suitedToDevices.isEmpty())) {
      // For those that were passed over while a client with a device had room.
      deal(ClientEntry::need, step);
    }
    for (ClientEntry client : clients) {
      extendChains(client, step);
    }
    askToShare(step);
  }

  /** Only a client whose orders are short has room beyond its idle slots. */
  private void extendChains(ClientEntry client, Step step) {
    while (!client.leaders.isEmpty() && client.room() > client.need() && !hoardsChains(client)) {
      OrderEntry leader = client.leaders.removeFirst();
      OrderEntry follower = Chains.followerOf(leader);
      OrderSpec spec = follower == null ? null : follower.withBoundInputs();
      if (follower != null
          && spec != null
          && !planner.wants(follower)
          && mayTake(client, follower)) {
        client.assignedEver++;
        hand(follower, client, ++lastEpoch, step);
        Chains.link(leader, follower);
        step.tell(
            client, new Command.Assign(follower.job.spec.id(), follower.epoch, spec, leader.epoch));
      }
    }
  }

  /** The next link of one chain must then become ready, for the idle client to get it. */
  private boolean hoardsChains(ClientEntry client) {
    return client.attempts.size() - client.followers > client.hello.slots()
        && clients.stream().anyMatch(other -> other != client && other.need() > 0);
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

  /** Later epochs must differ from those that a client has had from an earlier server. */
  void passEpoch(long epoch) {
    lastEpoch = Math.max(lastEpoch, epoch);
  }

  void tick() {
    hasTicked = true;
    for (JobEntry job : jobs.values()) {
      OrderEntry suspect = job.nextSuspect();
      if (suspect != null) {
        suspect.ticksWaited++;
      }
    }
    for (ClientEntry client : clients) {
      OrderEntry suspect = client.suspect();
      // Only the front of a queue is ever offered, and this client may refuse all that is there.
      if (suspect != null && client.hasFreeSlot()) {
        suspect.job.bringForward(order -> order.descendsFrom(suspect));
      }
    }
    shares.tick();
    clients.forEach(client -> client.bytesAsked /= 2);
    if (jobs.values().stream().anyMatch(job -> !job.procedures.isEmpty())) {
      planner.speeds.tick(clients);
    }
  }

  private void dealShares(Step step) {
    for (JobEntry job : jobs.values()) {
      while (dealShare(job, step)) {}
    }
  }

  private boolean dealShare(JobEntry job, Step step) {
    OrderEntry order =
        job.nextUrgent(
            clients.stream().anyMatch(client -> client.hasDeviceFor(job)),
            planned -> clients.stream().anyMatch(client -> client.serves(planned)));
    if (order == null) {
      return false;
    }
    Optional<ClientEntry> taker =
        clients.stream()
            .filter(client -> shares.owes(client, job) && mayBeGiven(client, order, step))
            .min(Comparator.comparingInt(client -> client.active(job)));
    taker.ifPresent(client -> assign(job.queueFor(order).removeFirst(), client, step));
    return taker.isPresent();
  }

  /** While a suspect waits, one client is given nothing else, so that it will fall idle. */
  private void placeSuspects(Step step) {
    reserved = null;
    for (JobEntry job : jobs.values()) {
      for (ClientEntry client : job.nextSuspect() == null ? List.<ClientEntry>of() : clients) {
        OrderEntry suspect = job.nextSuspect();
        if (suspect == null
            || client.hello.slots() == 0
            || !client.serves(suspect)
            || !accepts(client, suspect)
            || !planner.admits(client, suspect, step.now)) {
          continue;
        }
        if (client.isIdle() || (suspect.ticksWaited > SUSPECT_TICKS && client.hasFreeSlot())) {
          OrderEntry running = client.suspect();
          assign(job.queueFor(suspect).removeFirst(), client, step);
          client.lastSuspect = running != null && suspect.descendsFrom(running) ? running : suspect;
          client.onlyGuessing = false;
          suspect.ticksWaited = 0;
        } else if (reserved == null) {
          reserved = client;
        }
      }
    }
  }

  /**
   * A suspect shares its client only with what it makes, except while it waits. One that is overdue
   * does not even then, or a busy cluster might never be sure of it.
   */
  private static boolean accepts(ClientEntry client, OrderEntry order) {
    OrderEntry suspect = client.suspect();
    if (order.unclaimed) {
      return suspect == null && client.shunningGuesses == 0;
    }
    return suspect == null
        || (client.isIdle() && !suspect.isOverdue())
        || order.descendsFrom(suspect);
  }

  @Override
  public void assign(OrderEntry order, ClientEntry client, Step step) {
    client.lastProgress = client.isIdle() ? step.now : client.lastProgress;
    client.stir(order);
    client.assignedEver++;
    hand(order, client, ++lastEpoch, step);
    JobEntry job = order.job;
    if (order == job.main) {
      step.add(new Row.JobStarted(job.spec.id(), job.takePositions(1)));
    }
    boolean ranBefore = order.ranBefore || (job.isRestored && order == job.main);
    step.tell(
        client,
        new Command.Assign(
            job.spec.id(),
            order.epoch,
            order.resolved.asOf(ranBefore, order.unclaimed),
            OrderEntry.NO_EPOCH));
  }

  /** Books the order to the client. */
  void hand(OrderEntry order, ClientEntry client, long epoch, Step step) {
    JobEntry job = order.job;
    client.open(job, step);
    order.client = client;
    order.epoch = epoch;
    order.attempts++;
    order.started = step.now;
    client.attempts.put(order.epoch, order);
    client.shunningGuesses += order.shunsGuesses() ? 1 : 0;
    client.jobs.merge(job, 1, Integer::sum);
    client.settings = order.settings();
    job.owed = Math.max(0, job.owed - 1);
    step.move(order, OrderState.RUNNING);
    Chains.offer(order);
  }

  private void deal(ToLongFunction<ClientEntry> wanted, Step step) {
    List<ClientEntry> takers = new ArrayList<>();
    if (jobs.values().stream().anyMatch(JobEntry::hasReady)) {
      for (ClientEntry client : clients) {
        if (wanted.applyAsLong(client) > 0) {
          takers.add(client);
        }
      }
    }
    while (!takers.isEmpty()) {
      takers.removeIf(client -> wanted.applyAsLong(client) == 0 || !dealOne(client, step));
    }
  }

  private boolean dealOne(ClientEntry client, Step step) {
    for (JobEntry job : jobs.values()) {
      job.plan(planner::wants);
      OrderEntry order = job.nextReady(client.hasDeviceFor(job));
      if (order != null && allow(client, order)) {
        jobs.putLast(job.spec.id(), job);
        assign(job.queueFor(order).removeFirst(), client, step);
        return true;
      }
    }
    return false;
  }

  private boolean dealNeeded(ClientEntry client, Step step) {
    for (JobEntry job : jobs.values()) {
      OrderEntry order = job.nextUrgent(client.hasDeviceFor(job), client::serves);
      if (order != null
          && !order.unclaimed
          && mayBeGiven(client, order, step)
          && !hasBetterTaker(order, client)) {
        assign(job.queueFor(order).removeFirst(), client, step);
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean allow(ClientEntry client, OrderEntry order) {
    return mayTake(client, order) && !hasBetterTaker(order, client);
  }

  /** For an order that goes out of turn, which a policy's filter still holds for. */
  private boolean mayBeGiven(ClientEntry client, OrderEntry order, Step step) {
    return mayTake(client, order) && planner.admits(client, order, step.now);
  }

  private boolean hasBetterTaker(OrderEntry order, ClientEntry than) {
    JobEntry job = order.job;
    return !job.suitedToDevices.isEmpty()
        && job.suitedToDevices.contains(order.spec.header().procedure())
        && !than.hasDeviceFor(job)
        && clients.stream()
            .anyMatch(
                other -> other.hasDeviceFor(job) && other.room() > 0 && mayTake(other, order));
  }

  private boolean mayTake(ClientEntry client, OrderEntry order) {
    return client.serves(order)
        && client != reserved
        && (client.heldFor == null || client.heldFor == order.job)
        && accepts(client, order);
  }

  private void askToShare(Step step) {
    Map<JobEntry, Long> idleSlots = new HashMap<>();
    for (JobEntry job : jobs.values()) {
      long idle = job.nextUrgent(true, _ -> true) == null ? job.owed : 0;
      for (ClientEntry client : clients) {
        if (client.need() > 0
            && client.serves(job)
            && (client.heldFor == null || client.heldFor == job)) {
          idle += client.need();
        }
      }
      if (idle > 0) {
        idleSlots.put(job, idle);
      }
    }
    long busyClients = 0;
    for (ClientEntry client : clients) {
      busyClients += mayHaveSpare(client) ? 1 : 0;
    }
    long mostIdle = idleSlots.values().stream().mapToLong(Long::longValue).max().orElse(0);
    long mostAsked = Math.ceilDiv(mostIdle, Math.max(1, busyClients));
    boolean asksOnlyMore = clients.size() > FEW_CLIENTS && !hasTicked;
    hasTicked = false;
    for (ClientEntry client : clients) {
      // A client with nothing to give need not be woken to hear that nothing is asked.
      if (!client.attempts.isEmpty() && !(asksOnlyMore && client.asked.count() >= mostAsked)) {
        askToShare(client, idleSlots, busyClients, step);
      }
    }
  }

  private void askToShare(
      ClientEntry client, Map<JobEntry, Long> idleSlots, long busyClients, Step step) {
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

  private static boolean mayHaveSpare(ClientEntry client) {
    return client.hello.slots() > 0 && client.need() == 0 && !client.attempts.isEmpty();
  }
}
