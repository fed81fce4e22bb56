package dev.behest.server.book;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.Command;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import dev.behest.protocol.trace.Segment;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What one client's reports do to the book during one step. */
record Reports(
    ClientEntry client,
    Map<JobId, JobEntry> jobs,
    Collection<ClientEntry> clients,
    Planner planner,
    Losses losses,
    Step step) {
  /** How much of a job's console is kept. An attached run shows all of it. */
  static final long CONSOLE_LIMIT = 256L << 20;

  void apply(Report report) {
    OrderGraph graph = new OrderGraph(step);
    switch (report) {
      case Report.Appetite appetite -> {
        client.appetite = appetite;
        client.onlyGuessing = appetite.onlyGuessing();
      }
      case Report.Published published -> {
        client.asked = ClientEntry.NOTHING_ASKED;
        under(published.epoch(), order -> graph.publish(order, published.order()));
      }
      case Report.Returned returned -> {
        client.asked = ClientEntry.NOTHING_ASKED;
        under(returned.epoch(), graph::takeBackUnstarted);
      }
      case Report.Withdrawn withdrawn ->
          under(withdrawn.epoch(), order -> graph.withdraw(order, withdrawn.order()));
      case Report.Claimed claimed ->
          under(claimed.epoch(), order -> graph.claim(order, claimed.order()));
      case Report.Dropped dropped ->
          under(dropped.epoch(), order -> dropped.orders().forEach(id -> graph.drop(order, id)));
      case Report.Said said -> under(said.epoch(), order -> relay(order, said.printed()));
      case Report.Heard heard -> under(heard.epoch(), order -> graph.hear(order, heard));
      case Report.Finished finished ->
          under(
              finished.epoch(),
              order -> {
                planner.speeds.gave(order, finished.outcome());
                graph.finish(order, finished.outcome());
              });
      case Report.Keep keep -> keep(keep);
      case Report.Crashed crashed ->
          under(crashed.epoch(), order -> losses.convict(order, client, crashed.how()));
      case Report.Holding holding -> client.holding = holding.values();
      case Report.Ended ended ->
          under(ended.epoch(), order -> losses.end().accept(order.job, ended.ending()));
      case Report.Noted noted -> under(noted.epoch(), order -> graph.note(order, noted));
      case Report.Spent spent -> under(spent.epoch(), order -> spend(order.job, spent));
      case Report.SuitsDevices suits -> {
        JobEntry job = jobs.get(suits.job());
        if (job != null) {
          job.suitedToDevices.add(suits.procedure());
        }
      }
      case Report.Equipped equipped -> client.devices = equipped.devices();
      case Report.Moved moved -> client.traffic = moved.soFar();
      case Report.Described described -> {
        client.describe(described.traits());
        jobs.values().forEach(job -> client.markAsMember(job, true, step));
      }
      case Report.Traced traced ->
          step.add(
              new Row.Trace(
                  traced.job(), new Segment(client.hello.name(), step.now, traced.segment())));
      case Report.Running running -> client.activities = running.activities();
      case Report.Has has -> noteCopy(has);
      case Report.Evicted evicted -> planner.catalog.remove(client, evicted.value());
      case Report.Took took ->
          under(took.epoch(), order -> planner.speeds.ran(order, client, took.nanos()));
      case Report.Accessed accessed -> notePattern(accessed);
      case Report.Counted counted -> count(counted);
      case Printed printed -> print(printed);
    }
  }

  /** Acts on an attempt, unless it is over. */
  private void under(long epoch, Consumer<OrderEntry> action) {
    OrderEntry order = client.attempts.get(epoch);
    if (order != null) {
      action.accept(order);
    }
  }

  private void noteCopy(Report.Has has) {
    planner.catalog.add(client, has.value());
    ClientEntry source = has.from() == null ? null : planner.catalog.named(has.from());
    boolean isWithin = source != null && source.site().equals(client.site());
    planner.speeds.fetched(client.site(), isWithin, has.value().size(), has.nanos());
  }

  /** The first of a procedure goes to the other clients, which from then on have their own. */
  private void notePattern(Report.Accessed accessed) {
    JobEntry job = jobs.get(accessed.job());
    if (job == null) {
      return;
    }
    AccessPattern seen = accessed.pattern();
    AccessPattern counted =
        job.patterns.merge(
            List.of(seen.procedure(), seen.parameter()),
            seen,
            (old, now) ->
                new AccessPattern(
                    now.procedure(),
                    now.parameter(),
                    now.fileSize(),
                    now.fetched(),
                    old.orders() + 1,
                    now.areas()));
    step.add(new Row.Pattern(accessed.job(), counted));
    if (counted.orders() == 1) {
      clients.stream()
          .filter(other -> other != client && other.jobs.containsKey(job))
          .forEach(other -> step.tell(other, new Command.Expect(accessed.job(), counted)));
    }
  }

  private void spend(JobEntry job, Report.Spent spent) {
    OrderEntry order =
        job.main.spec.id().equals(spent.order()) ? job.main : job.orders.get(spent.order());
    if (order != null) {
      step.add(new Row.Portions(order.position, spent.portions()));
    }
  }

  private void keep(Report.Keep keep) {
    JobEntry job = jobs.get(keep.job());
    if (job != null) {
      // After its attempt is over, the order may be running again, and reusing what is below it.
      boolean dropsBelow = keep.hasKeptBelow() && client.attempts.containsKey(keep.epoch());
      step.add(
          new Row.Keep(job.takePositions(1), keep.job(), keep.parent(), keep.order(), dropsBelow));
    }
    // What keeps a result has got somewhere, and so have the orders that are waiting for it.
    OrderEntry order =
        keep.order() instanceof Kept.Result ? client.attempts.get(keep.epoch()) : null;
    for (; order != null; order = order.madeUnder) {
      if (order.blame != null) {
        order.blame.noteKept(keep.order().id());
      }
    }
  }

  private void relay(OrderEntry guess, Printed printed) {
    OrderEntry owner = requireNonNull(guess.madeUnder);
    step.tell(
        requireNonNull(owner.client),
        new Command.Said(owner.epoch, guess.spec.id(), guess.spec.guess(), printed));
  }

  private void count(Report.Counted counted) {
    client.ran += counted.ran();
    if (jobs.containsKey(counted.job())) {
      String name = client.hello.name();
      step.add(
          new Row.Count(counted.job(), name, counted.procedure(), counted.made(), counted.ran()));
    }
  }

  private void print(Printed printed) {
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
