package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Command;
import dev.behest.protocol.Copies;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Server;
import dev.behest.protocol.Want;
import dev.behest.protocol.trace.Segment;
import dev.behest.server.policy.Policy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that the server knows of running jobs and joined clients. An event goes in, instructions come
 * out, and time is an input, so a test or a simulation can drive it step by step.
 *
 * <p>Everything that a client publishes belongs to the attempt that it was running at the time.
 * When an attempt ends for any reason, what was made under it is cancelled and forgotten. That one
 * rule covers cancelling a job, losing a client and a failed parent, and it means that an order id
 * is never live twice, though a new attempt makes the same ids again.
 */
public final class OrderBook {
  /** How many ticks a client may be silent before it is taken for lost. */
  public static final int SILENT_TICKS = 20;

  /** A client that is alive polls more often than this. */
  private static final int LIVELY_TICKS = 4;

  /** A restored job waits this long, for its clients to bring what they finished meanwhile. */
  private static final int REJOIN_TICKS = 2;

  private static final int REATTACH_TICKS = 60;

  private final SequencedMap<JobId, JobEntry> jobs = new LinkedHashMap<>();
  private final Map<Long, ClientEntry> clients = new LinkedHashMap<>();
  private final Placement placement;
  private final Catalog catalog;
  private long lastTime;

  /** A slot may be given {@code prefetch} orders ahead, so that their inputs arrive early. */
  public OrderBook(Policy policy, int prefetch) {
    placement = new Placement(jobs, clients.values(), policy, prefetch);
    catalog = placement.planner.catalog;
  }

  public List<Instruction> step(Event event, long now) {
    return step(List.of(event), now);
  }

  /** For events that come together. Orders are placed once, after them all. */
  public List<Instruction> step(List<Event> events, long now) {
    Step step = new Step(now);
    lastTime = now;
    boolean mayPlace = false;
    for (Event event : events) {
      apply(event, step);
      mayPlace |= !(event instanceof Event.Polled || event instanceof Event.Wanted);
    }
    if (mayPlace) {
      placement.place(step);
    }
    return step.instructions;
  }

  private void apply(Event event, Step step) {
    long now = step.now;
    switch (event) {
      case Event.Submitted submitted -> submit(submitted, step);
      case Event.Restored restored ->
          start(
              new JobEntry(restored.job(), restored.attached(), true, restored.position(), now),
              step);
      case Event.Resumed resumed -> {
        JobEntry job = takeOver(resumed.job(), resumed.session(), step);
        if (job != null) {
          placement.assign(job.main, requireNonNull(job.attached), step);
        }
      }
      case Event.Reattached back -> {
        JobEntry job = takeOver(requireNonNull(jobs.get(back.job())).spec, back.session(), step);
        if (job != null) {
          placement.hand(job.main, requireNonNull(job.attached), back.epoch(), step);
        }
      }
      case Event.Swept swept -> askHolding(jobs.get(swept.job()), step);
      case Event.Wanted wanted -> call(wanted, step);
      case Event.Planned planned -> follow(jobs.get(planned.job()), planned.plan(), step);
      case Event.Told told -> {
        ClientEntry client = catalog.named(told.client());
        if (client != null) {
          step.tell(client, told.command());
        }
      }
      case Event.Cancelled cancelled -> end(jobs.get(cancelled.job()), Ending.cancelled(), step);
      case Event.Joined joined -> join(joined.hello(), joined.address(), step);
      case Event.Polled polled -> {
        ClientEntry client = clients.get(polled.session());
        if (client != null) {
          client.silentTicks = 0;
        }
      }
      case Event.Reported reported -> receive(reported, step);
      case Event.Left left ->
          remove(client -> client.hello.session() == left.session(), false, step);
      case Event.Tick _ -> tick(step);
    }
  }

  public List<Server.Client> clients() {
    return clients.values().stream().map(ClientEntry::view).toList();
  }

  public List<Payload.Holder> locate(String reader, Payload.Stored value) {
    return catalog.locate(reader, value);
  }

  public List<Copies> copies() {
    return catalog.list(jobs.values());
  }

  public boolean isEmpty() {
    return jobs.isEmpty();
  }

  public boolean isRunning(JobId job) {
    return jobs.containsKey(job);
  }

  public boolean isRunningAttached(JobId id) {
    JobEntry job = jobs.get(id);
    return job != null && job.isAttached;
  }

  /** False if the job has been resumed with another program, or other settings. */
  public boolean isRunningAs(JobSpec spec) {
    JobEntry job = jobs.get(spec.id());
    return job != null && job.spec.equals(spec);
  }

  /** How many orders the book holds in memory. */
  public int size() {
    return jobs.values().stream().mapToInt(job -> 1 + job.orders.size()).sum();
  }

  public long readyOrders() {
    return jobs.values().stream().mapToLong(JobEntry::countReady).sum();
  }

  /** Why the job's ready orders have nowhere to go, or null. */
  public @Nullable String obstacle(JobId id) {
    JobEntry job = jobs.get(id);
    return job == null
        ? null
        : new Obstacles(clients.values(), placement.planner, lastTime).of(job);
  }

  /** Whether a process other than this session is, by all signs, still running the job's main. */
  public boolean isAttachedElsewhere(JobId id, long session) {
    JobEntry job = jobs.get(id);
    return isTakenOver(id, session)
        && requireNonNull(requireNonNull(job).attached).silentTicks < LIVELY_TICKS;
  }

  /** Whether another process has the job's main, even one that has fallen silent. */
  public boolean isTakenOver(JobId id, long session) {
    JobEntry job = jobs.get(id);
    return job != null && job.attached != null && job.attached.hello.session() != session;
  }

  /** Whether the value's holder has gone, or has it no longer. */
  public boolean isLost(JobId id, Payload.Stored value) {
    JobEntry job = jobs.get(id);
    return job == null || holderOf(job, value) == null;
  }

  /** The large values that the book or a client has a use for, or null until all have said. */
  public @Nullable Set<DataId> valuesInUse(JobId id) {
    JobEntry job = jobs.get(id);
    if (job == null || (job.isAttached && job.attached == null)) {
      return null;
    }
    Set<DataId> values = new HashSet<>();
    for (ClientEntry client : clients.values()) {
      if (client.jobs.containsKey(job)) {
        if (client.holding == null) {
          return null;
        }
        values.addAll(client.holding);
      }
    }
    job.orders.values().forEach(order -> order.values().forEach(value -> values.add(value.id())));
    return values;
  }

  private void submit(Event.Submitted submitted, Step step) {
    Long session = submitted.attachedSession();
    step.add(new Row.JobAccepted(submitted.job(), submitted.number(), session != null, step.now));
    JobEntry job =
        new JobEntry(
            submitted.job(),
            session != null,
            false,
            Row.firstPosition(submitted.number()),
            step.now);
    start(job, step);
    if (session == null) {
      job.queueFor(job.main).add(job.main);
    } else {
      job.attached = requireNonNull(clients.get(session));
      placement.assign(job.main, job.attached, step);
    }
  }

  private void start(JobEntry job, Step step) {
    jobs.put(job.spec.id(), job);
    step.add(job.main.toRow());
    placement.updateCapacity(step);
    if (job.isRestored) {
      // A server that was killed could not say that its clients had gone.
      step.add(
          new Row.Trace(job.spec.id(), Segment.ofMember(Segment.EVERY_CLIENT, step.now, 0, "")));
    }
    for (ClientEntry client : clients.values()) {
      openIfOnlyJob(client, step);
      client.markAsMember(job, true, step);
    }
  }

  /** Makes a fresh entry for a running job, whose main order the session is to have. */
  private @Nullable JobEntry takeOver(JobSpec spec, long session, Step step) {
    JobEntry old = requireNonNull(jobs.get(spec.id()));
    ClientEntry client = requireNonNull(clients.get(session));
    if (old.attached == client) {
      return null;
    }
    new OrderGraph(step).endAttempt(old.main, true);
    step.move(old.main, OrderState.CANCELLED);
    List<ClientEntry> others = new ArrayList<>();
    for (ClientEntry holder : clients.values()) {
      if (holder == old.attached) {
        close(old, Ending.failed("Another process has resumed the job."), holder, step);
      } else if (holder.jobs.remove(old) != null) {
        others.add(holder);
      }
    }
    step.add(new Row.JobResumed(spec));
    JobEntry job = new JobEntry(spec, true, true, old.nextPosition(), step.now);
    job.attached = client;
    start(job, step);
    // They still have the job open, and must hear of its end.
    others.forEach(holder -> holder.open(job, step));
    return job;
  }

  private void follow(@Nullable JobEntry job, Itinerary plan, Step step) {
    if (job != null) {
      Timetable timetable = new Timetable(plan, job, clients.values());
      job.timetable = timetable;
      clients.values().stream()
          .filter(client -> client.jobs.containsKey(job))
          .forEach(client -> timetable.brief(client, step));
    }
  }

  private void tick(Step step) {
    remove(client -> ++client.silentTicks > SILENT_TICKS, true, step);
    for (JobEntry job : List.copyOf(jobs.values())) {
      job.age++;
      if (job.isRestored && !job.isAttached && job.age == REJOIN_TICKS) {
        job.queueFor(job.main).add(job.main);
      } else if (job.isAttached && job.attached == null && job.age > REATTACH_TICKS) {
        end(job, Ending.runLost(), step);
      }
    }
    placement.tick();
  }

  private void call(Event.Wanted wanted, Step step) {
    JobEntry job = jobs.get(wanted.job());
    if (job == null) {
      return;
    }
    Payload.Stored value = wanted.value();
    if (wanted.why() == Want.LOST) {
      job.lost.add(value);
    }
    ClientEntry holder = holderOf(job, value);
    if (holder != null) {
      step.tell(holder, new Command.Upload(wanted.job(), value, wanted.why()));
    } else {
      clients.values().stream()
          .filter(client -> client.jobs.containsKey(job))
          .forEach(client -> step.tell(client, new Command.Remake(wanted.job(), value)));
    }
  }

  private @Nullable ClientEntry holderOf(JobEntry job, Payload.Stored value) {
    String name = requireNonNull(value.holder()).client();
    return clients.values().stream()
        .filter(client -> client.hello.name().equals(name) && !job.lost.contains(value))
        .findAny()
        .orElse(null);
  }

  private void askHolding(@Nullable JobEntry job, Step step) {
    for (ClientEntry client : clients.values()) {
      if (client.jobs.containsKey(job)) {
        client.holding = null;
        step.tell(client, new Command.AskHolding());
      }
    }
  }

  private void end(@Nullable JobEntry job, Ending ending, Step step) {
    if (job == null) {
      return;
    }
    JobId id = job.spec.id();
    jobs.remove(id);
    new OrderGraph(step).endAttempt(job.main, true);
    job.main.failure = ending.failure();
    boolean hasRun = job.main.state == OrderState.RUNNING;
    step.move(job.main, hasRun ? OrderState.valueOf(ending.state().name()) : OrderState.CANCELLED);
    step.add(new Row.JobEnded(id, ending, step.now));
    step.add(new Instruction.CleanUp(id, job.isAttached && ending.state() != JobState.FINISHED));
    clients.values().forEach(client -> close(job, ending, client, step));
  }

  private static void close(JobEntry job, Ending ending, ClientEntry client, Step step) {
    if (client.jobs.remove(job) != null) {
      step.tell(client, new Command.Close(job.spec.id(), ending));
    }
  }

  private void join(Hello hello, String address, Step step) {
    if (!clients.containsKey(hello.session())) {
      remove(client -> client.hello.name().equals(hello.name()), true, step);
      ClientEntry client = new ClientEntry(hello, address, step.now);
      clients.put(hello.session(), client);
      placement.passEpoch(hello.lastEpoch());
      placement.updateCapacity(step);
      openIfOnlyJob(client, step);
    }
  }

  /** A client that serves one job can load it before its first order comes. */
  private void openIfOnlyJob(ClientEntry client, Step step) {
    JobEntry job = jobs.get(client.hello.onlyJob());
    if (job != null) {
      client.open(job, step);
    }
  }

  private void remove(Predicate<ClientEntry> which, boolean lost, Step step) {
    for (ClientEntry client : clients.values().stream().filter(which).toList()) {
      clients.remove(client.hello.session());
      catalog.remove(client);
      jobs.values().forEach(job -> client.markAsMember(job, false, step));
      step.add(new Instruction.Disconnect(client.hello.session()));
      placement.updateCapacity(step);
      losses(step).takeBack(client, lost);
    }
  }

  private Losses losses(Step step) {
    return new Losses(step, (job, ending) -> end(job, ending, step));
  }

  private void receive(Event.Reported reported, Step step) {
    ClientEntry client = clients.get(reported.session());
    if (client != null) {
      reported
          .reports()
          .forEach(
              new Reports(client, jobs, clients.values(), placement.planner, losses(step), step)
                  ::apply);
    }
  }
}
