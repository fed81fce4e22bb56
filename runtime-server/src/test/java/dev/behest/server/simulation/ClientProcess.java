package dev.behest.server.simulation;

import static dev.behest.server.simulation.World.check;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.server.book.Event;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model of one client or run process, from joining to its end: its sessions and its traffic. */
final class ClientProcess implements Worker.Outside {
  final Link link;
  private final World world;
  private final Referee referee;
  private final ServerProcess server;
  private final String name;
  private final int slots;
  final @Nullable JobSpec run;
  private final boolean resumes;
  private final Consumer<@Nullable Ending> onExit;
  private final Worker worker;
  private final Link slotsLink;
  private final Set<JobId> openJobs = new HashSet<>();
  private final List<Supplier<@Nullable Report>> posted = new ArrayList<>();
  private final List<Report> unsent = new ArrayList<>();
  private long lastEpoch;

  /** Zero while it is joining. */
  private long session;

  private long lastSession;
  private long sendingSession;
  private long refusedSession;
  private long batches;
  private Report.@Nullable Appetite told;
  private boolean isSending;
  private boolean isLeaving;

  /** {@code run} is the job whose main order it is for. {@code onExit} is told how that ended. */
  ClientProcess(
      Simulation simulation,
      String name,
      int slots,
      @Nullable JobSpec run,
      Consumer<@Nullable Ending> onExit) {
    this.world = simulation.world;
    this.referee = simulation.referee;
    this.server = simulation.server;
    this.link = simulation.newLink();
    this.slotsLink = simulation.newLink();
    this.name = name;
    this.slots = slots;
    this.run = run;
    this.resumes = run != null && server.disk.has(run.id());
    this.onExit = onExit;
    this.worker = new Worker(world, referee, slotsLink, this, slots, run != null);
    join(world.uniqueNumber(), null);
  }

  void pause(long millis) {
    world.log(this, "pauses for", millis);
    link.pausedUntil = world.now + millis;
    slotsLink.pausedUntil = link.pausedUntil;
  }

  void exit(@Nullable Ending ending) {
    if (!link.isDead) {
      world.log(this, "exits with", String.valueOf(ending));
      link.isDead = true;
      slotsLink.isDead = true;
      onExit.accept(ending);
    }
  }

  /** Sends what it has to say, and hands back the rest, unless that takes too long. */
  void leave() {
    world.log(this, "leaves", "");
    isLeaving = true;
    slotsLink.isDead = true;
    link.after(3_000, () -> exit(null));
    nudge();
  }

  boolean holdsNothing() {
    return worker.isEmpty() && openJobs.isEmpty();
  }

  @Override
  public void die(boolean leavesFirst) {
    referee.killedByAnOrder(lastSession);
    if (leavesFirst) {
      leave();
    } else {
      exit(null);
    }
  }

  @Override
  public @Nullable List<Kept> kept(OrderId parent) {
    return link.isUp() ? server.disk.kept(parent) : null;
  }

  @Override
  public void post(Supplier<@Nullable Report> report) {
    posted.add(report);
  }

  @Override
  public void nudge() {
    if (!isSending) {
      isSending = true;
      link.after(0, this::send);
    }
  }

  private void join(long next, Task.@Nullable Attempt main) {
    Hello hello = new Hello(name, next, 0, slots, run == null ? null : run.id(), lastEpoch);
    link.call(
        () -> {
          world.log("server", "is asked by", hello);
          if (server.board.join(hello, "")) {
            referee.joined(hello);
          }
          return hello;
        },
        _ -> {
          if (run == null) {
            begin(next);
          } else if (main == null) {
            link.call(
                () -> startJob(next),
                _ -> begin(next),
                refusal -> {
                  if (refusal instanceof RefusedException.UnknownSession) {
                    join(world.uniqueNumber(), null);
                  } else {
                    exit(null);
                  }
                });
          } else {
            link.<@Nullable Ending>call(
                () -> server.board.reattach(run, next, main.epoch),
                ending -> {
                  if (ending == null) {
                    begin(next);
                  } else {
                    exit(ending);
                  }
                },
                _ -> join(next, main));
          }
        },
        refusal -> check(false, "Joining is refused", refusal));
  }

  private boolean startJob(long next) {
    if (!resumes) {
      server.board.submit(run, next);
    } else {
      server.board.resume(run, next);
    }
    server.disk.sync();
    return true;
  }

  private void begin(long next) {
    session = next;
    lastSession = next;
    receive(next, 0);
    nudge();
  }

  private void receive(long from, long received) {
    link.<Batch<Command>>callAndWait(
        reply -> server.receive(from, received, reply),
        batch -> {
          if (!batch.messages().isEmpty() && !isLeaving) {
            batch.messages().forEach(this::obey);
            worker.schedule();
          }
          receive(from, batch.number());
        },
        _ -> joinAgain());
  }

  private void joinAgain() {
    world.log(this, "has lost session", session);
    session = 0;
    Task.Attempt main = worker.startOver();
    if (isLeaving) {
      exit(null);
      return;
    }
    if (run == null) {
      openJobs.clear();
    }
    join(world.uniqueNumber(), main);
  }

  private void obey(Command command) {
    world.log(this, "obeys", command);
    switch (command) {
      case Command.Open open -> openJobs.add(open.job().id());
      case Command.Capacity capacity ->
          check(openJobs.contains(capacity.job()), "A job is not open", command);
      case Command.Assign assign -> {
        check(openJobs.contains(assign.job()), "A job is not open", command);
        referee.assigned(this, assign);
        lastEpoch = Math.max(lastEpoch, assign.epoch());
        worker.assign(assign);
      }
      case Command.Bound bound -> {
        referee.bound(session, bound);
        worker.bind(bound);
      }
      case Command.Confirm confirm -> worker.confirm(confirm.epoch());
      case Command.Abandon abandon -> worker.abandon(abandon.epoch());
      case Command.Ahead ahead -> worker.keepAhead(ahead.epoch());
      case Command.Recall recall -> worker.recall(recall.epoch());
      case Command.Share share -> worker.share(share);
      case Command.Close close -> {
        openJobs.remove(close.job());
        if (run != null) {
          exit(close.ending());
        }
      }
      default -> throw new AssertionError("Nothing here causes " + command);
    }
  }

  private void send() {
    long to = session;
    if (to == 0 || to == refusedSession) {
      isSending = false;
      return;
    }
    List<Report> reports = gather();
    if (reports.isEmpty() && isLeaving) {
      link.call(() -> tellOfLeaving(to), _ -> exit(null), _ -> exit(null));
    } else if (reports.isEmpty()) {
      isSending = false;
    } else {
      Batch<Report> batch = new Batch<>(++batches, reports);
      link.call(
          () -> {
            world.log(this, "is heard to send", batch);
            server.board.send(to, batch);
            return batch;
          },
          _ -> {
            reports.stream()
                .filter(report -> report instanceof Report.Ended && run != null)
                .forEach(unsent::add);
            send();
          },
          _ -> {
            refusedSession = to;
            unsent.addAll(reports);
            send();
          });
    }
  }

  private boolean tellOfLeaving(long leaver) {
    server.board.step(new Event.Left(leaver));
    return true;
  }

  private List<Report> gather() {
    List<Report> reports = new ArrayList<>();
    if (sendingSession != session) {
      sendingSession = session;
      told = null;
      batches = 0;
      unsent.stream()
          .filter(report -> report instanceof Report.Keep || report instanceof Report.Ended)
          .forEach(reports::add);
      unsent.clear();
      reports.addAll(worker.publishAgain());
    }
    posted.forEach(report -> reports.add(report.get()));
    posted.clear();
    reports.removeIf(Objects::isNull);
    Report.Appetite appetite = worker.appetite();
    if (!appetite.equals(told)) {
      told = appetite;
      reports.add(appetite);
    }
    return reports;
  }

  @Override
  public String toString() {
    return name;
  }
}
