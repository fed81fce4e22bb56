package dev.behest.server.book;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Command;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.function.Consumer;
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

  /** How much of a job's console is kept. An attached run shows all of it. */
  static final long CONSOLE_LIMIT = 256L << 20;

  private final SequencedMap<JobId, JobEntry> jobs = new LinkedHashMap<>();
  private final Map<Long, ClientEntry> clients = new LinkedHashMap<>();
  private final Placement placement = new Placement(jobs, clients.values());

  public List<Instruction> step(Event event, long now) {
    Step step = new Step(now);
    switch (event) {
      case Event.Submitted submitted -> submit(submitted, step);
      case Event.Restored restored -> start(restored.job(), null, restored.position(), step);
      case Event.Cancelled cancelled -> end(jobs.get(cancelled.job()), Ending.cancelled(), step);
      case Event.Joined joined -> join(joined.hello(), joined.address(), step);
      case Event.Polled polled -> {
        ClientEntry client = clients.get(polled.session());
        if (client != null) {
          client.silentTicks = 0;
        }
        return List.of();
      }
      case Event.Reported reported -> receive(reported, step);
      case Event.Left left ->
          remove(client -> client.hello.session() == left.session(), false, step);
      case Event.Tick _ -> remove(client -> ++client.silentTicks > SILENT_TICKS, true, step);
    }
    placement.place(step);
    return step.instructions;
  }

  public List<Server.Client> clients() {
    return clients.values().stream().map(ClientEntry::view).toList();
  }

  public boolean isRunning(JobId job) {
    return jobs.containsKey(job);
  }

  /** How many orders the book holds in memory. */
  int size() {
    return jobs.values().stream().mapToInt(job -> 1 + job.orders.size()).sum();
  }

  private void submit(Event.Submitted submitted, Step step) {
    Long session = submitted.attachedSession();
    step.add(new Row.JobAccepted(submitted.job(), submitted.number(), session != null, step.now));
    ClientEntry attached = session == null ? null : clients.get(session);
    start(submitted.job(), attached, Row.firstPosition(submitted.number()), step);
  }

  private void start(JobSpec spec, @Nullable ClientEntry attached, long position, Step step) {
    JobEntry job = new JobEntry(spec, attached, position, step.now);
    jobs.put(spec.id(), job);
    step.add(job.main.toRow());
    placement.updateCapacity(step);
    clients.values().forEach(client -> openIfOnlyJob(client, step));
    if (attached == null) {
      job.queueFor(job.main).add(job.main);
    } else {
      placement.assign(job.main, attached, step);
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
    step.move(job.main, OrderState.valueOf(ending.state().name()));
    step.add(new Row.JobEnded(id, ending, step.now));
    step.add(new Instruction.DropValues(id));
    for (ClientEntry client : clients.values()) {
      if (client.jobs.remove(job) != null) {
        step.tell(client, new Command.Close(id, ending));
      }
    }
  }

  private void join(Hello hello, String address, Step step) {
    if (!clients.containsKey(hello.session())) {
      remove(client -> client.hello.name().equals(hello.name()), true, step);
      ClientEntry client = new ClientEntry(hello, address, step.now);
      clients.put(hello.session(), client);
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
      step.add(new Instruction.Disconnect(client.hello.session()));
      placement.updateCapacity(step);
      boolean wasGuessing = client.attempts.values().stream().anyMatch(order -> order.unclaimed);
      // Oldest first: an order that was made under another then goes with it, and is not rerun.
      for (OrderEntry order : List.copyOf(client.attempts.values())) {
        if (order.state == OrderState.RUNNING) {
          takeBack(order, client, lost, wasGuessing, step);
        }
      }
    }
  }

  /** A guess may have been what killed the client, and that must cost no other order an attempt. */
  private void takeBack(
      OrderEntry order, ClientEntry client, boolean lost, boolean wasGuessing, Step step) {
    JobEntry job = order.job;
    if (order == job.main && job.attached != null) {
      end(
          job,
          lost ? Ending.failed("The process that ran main was lost.") : Ending.cancelled(),
          step);
    } else if (lost && order.unclaimed) {
      new OrderGraph(step).setAside(order);
    } else if (!lost || wasGuessing || ++order.clientsLost < order.spec.attempts()) {
      new OrderGraph(step).requeue(order);
    } else {
      String reason =
          "Gave up on %s: the client running it was lost %d times, last %s. It may be exiting the JVM or using up its memory."
              .formatted(
                  order.spec.header().procedureName(), order.clientsLost, client.hello.name());
      if (order == job.main) {
        end(job, Ending.failed(reason), step);
      } else {
        new OrderGraph(step).finish(order, new Outcome.Failed(reason, null, null));
      }
    }
  }

  private void receive(Event.Reported reported, Step step) {
    ClientEntry client = clients.get(reported.session());
    if (client != null) {
      OrderGraph graph = new OrderGraph(step);
      reported.reports().forEach(report -> apply(client, report, graph, step));
    }
  }

  private void apply(ClientEntry client, Report report, OrderGraph graph, Step step) {
    switch (report) {
      case Report.Appetite appetite -> {
        client.appetite = appetite;
        client.onlyGuessing = appetite.onlyGuessing();
      }
      case Report.Published published -> {
        client.asked = ClientEntry.NOTHING_ASKED;
        under(client, published.epoch(), order -> graph.publish(order, published.order()));
      }
      case Report.Returned returned -> {
        client.asked = ClientEntry.NOTHING_ASKED;
        under(
            client,
            returned.epoch(),
            order -> {
              order.attempts--;
              graph.requeue(order);
            });
      }
      case Report.Withdrawn withdrawn ->
          under(client, withdrawn.epoch(), order -> graph.withdraw(order, withdrawn.order()));
      case Report.Claimed claimed ->
          under(client, claimed.epoch(), order -> graph.claim(order, claimed.order()));
      case Report.Dropped dropped ->
          under(
              client,
              dropped.epoch(),
              order -> dropped.orders().forEach(id -> graph.drop(order, id)));
      case Report.Said said ->
          under(client, said.epoch(), order -> relay(order, said.printed(), step));
      case Report.Heard heard -> under(client, heard.epoch(), order -> graph.hear(order, heard));
      case Report.Finished finished ->
          under(client, finished.epoch(), order -> graph.finish(order, finished.outcome()));
      case Report.Ended ended ->
          under(client, ended.epoch(), order -> end(order.job, ended.ending(), step));
      case Report.Noted noted -> under(client, noted.epoch(), order -> graph.note(order, noted));
      case Report.Counted counted -> count(client, counted, step);
      case Printed printed -> print(client, printed, step);
    }
  }

  /** Acts on an attempt, unless it is over. */
  private static void under(ClientEntry client, long epoch, Consumer<OrderEntry> action) {
    OrderEntry order = client.attempts.get(epoch);
    if (order != null) {
      action.accept(order);
    }
  }

  private static void relay(OrderEntry guess, Printed printed, Step step) {
    OrderEntry owner = requireNonNull(guess.madeUnder);
    step.tell(
        requireNonNull(owner.client),
        new Command.Said(owner.epoch, guess.spec.id(), guess.spec.guess(), printed));
  }

  private void count(ClientEntry client, Report.Counted counted, Step step) {
    client.ran += counted.ran();
    if (isRunning(counted.job())) {
      String name = client.hello.name();
      step.add(
          new Row.Count(counted.job(), name, counted.procedure(), counted.made(), counted.ran()));
    }
  }

  private void print(ClientEntry client, Printed printed, Step step) {
    JobEntry job = jobs.get(printed.job());
    if (job == null) {
      return;
    }
    if (job.attached != null && job.attached != client) {
      step.tell(job.attached, printed);
    }
    if (job.consoleBytes <= CONSOLE_LIMIT) {
      job.consoleBytes += printed.bytes().length;
      step.add(new Row.Console(job.takePositions(1), printed));
      if (job.consoleBytes > CONSOLE_LIMIT) {
        String note = "\nbehest: Output past %d MB is not kept.\n".formatted(CONSOLE_LIMIT >> 20);
        Printed cut = new Printed(printed.job(), true, note.getBytes(US_ASCII));
        step.add(new Row.Console(job.takePositions(1), cut));
      }
    }
  }
}
