package dev.behest.server.simulation;

import static dev.behest.server.simulation.World.check;

import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Needs;
import dev.behest.server.Examples;
import dev.behest.server.book.Event;
import dev.behest.server.book.OrderBook;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One seed: a cluster, some jobs and a spell of faults, after which every job must come to its
 * right end and leave nothing behind. Each seed has only some kinds of fault, so that the frequent
 * ones do not hide the rest.
 */
final class Simulation {
  private static final long DEADLINE_MILLIS = 3_600_000;

  private enum Fault {
    PARTITION,
    CLIENT_CRASH,
    CLIENT_PAUSE,
    CLIENT_LEAVES,
    SERVER_CRASH,
    EARLY_RESUME
  }

  final World world;
  final Referee referee = new Referee();
  final ServerProcess server;
  private final Link.Weather weather;
  private final Map<String, ClientProcess> processes = new LinkedHashMap<>();
  private final List<JobSpec> jobs = new ArrayList<>();
  private final Set<JobSpec> unanswered = new HashSet<>();
  private final Set<JobId> cancelled = new HashSet<>();
  private boolean isOver;

  Simulation(long seed, @Nullable Consumer<String> log) {
    world = new World(seed, log);
    server = new ServerProcess(world, referee);
    List<Integer> percents = List.of(0, 0, 3, 15);
    weather =
        new Link.Weather(
            world.pick(percents),
            world.pick(percents),
            world.pick(percents),
            world.between(2_000, 40_000));
  }

  void run() {
    world.log("the network", "has", weather);
    for (int i = world.between(1, 4); i > 0; i--) {
      startClient("client-" + i, world.between(1, 3));
    }
    for (int i = world.between(1, 4); i > 0; i--) {
      planJob(i);
    }
    List<Fault> kinds = Stream.of(Fault.values()).filter(_ -> world.chance(50)).toList();
    for (int i = kinds.isEmpty() ? 0 : world.between(1, 14); i > 0; i--) {
      world.after(world.between(0, (int) weather.end()), () -> strike(world.pick(kinds)));
    }
    world.after(weather.end(), this::lookForTheEnd);
    while (!isOver) {
      world.advance();
    }
  }

  Link newLink() {
    return new Link(world, server, weather);
  }

  /** As a supervisor does, it starts another under the same name whenever one has gone. */
  private void startClient(String name, int slots) {
    processes.put(
        name,
        new ClientProcess(
            this,
            name,
            slots,
            null,
            _ -> world.after(world.between(100, 1500), () -> startClient(name, slots))));
  }

  private void planJob(int number) {
    Procedure main =
        Procedure.generate(
            world,
            world.between(1, 5),
            world.pick(List.of(0, 0, 4, 15)),
            world.pick(List.of(0, 40)),
            referee.procedures);
    JobSpec example = Examples.job(number, world.chance(15) ? "Asia/Tokyo" : "UTC");
    JobSpec job =
        new JobSpec(
            example.id(),
            main.name(),
            List.of(),
            List.of(),
            new JobSpec.Entry("Tree", main.name(), List.of(), main.attempts(), Needs.NONE),
            example.settings(),
            example.device(),
            false);
    jobs.add(job);
    unanswered.add(job);
    world.after(
        world.between(0, (int) weather.end() / 2),
        world.chance(50) ? () -> submit(job) : () -> startRun(job));
  }

  private void submit(JobSpec job) {
    Link user = newLink();
    user.call(
        () -> {
          server.board.submit(job, null);
          server.disk.sync();
          return job;
        },
        _ -> {
          if (world.chance(10)) {
            user.after(world.between(0, 5_000), () -> cancel(job, user));
          }
        },
        refusal -> check(false, "A job is refused", refusal));
  }

  private void cancel(JobSpec job, Link user) {
    cancelled.add(job.id());
    user.call(
        () -> {
          server.board.step(new Event.Cancelled(job.id()));
          server.disk.sync();
          return job;
        },
        _ -> {},
        refusal -> check(false, "Cancelling is refused", refusal));
  }

  /** The user resumes a run for as long as it ends without an answer. */
  private void startRun(JobSpec job) {
    if (!unanswered.contains(job)) {
      return;
    }
    String name = "run-" + world.uniqueNumber();
    processes.put(
        name,
        new ClientProcess(
            this,
            name,
            world.between(0, 2),
            job,
            ending -> {
              processes.remove(name);
              if (isAnswer(ending)) {
                referee.checkEnding(job, ending);
                unanswered.remove(job);
              } else {
                world.after(world.between(100, 8_000), () -> resumeUnlessRunning(job));
              }
            }));
  }

  private void resumeUnlessRunning(JobSpec job) {
    if (processes.values().stream().noneMatch(process -> job.equals(process.run))) {
      startRun(job);
    }
  }

  private static boolean isAnswer(@Nullable Ending ending) {
    return ending != null
        && !ending.equals(Ending.runLost())
        && ending.state() != JobState.CANCELLED
        && !String.valueOf(ending.failure()).startsWith("Another process");
  }

  private void strike(Fault fault) {
    ClientProcess victim = world.pick(List.copyOf(processes.values()));
    int millis = world.between(100, world.pick(List.of(3_000, 10_000, 35_000)));
    world.log(fault, "strikes", fault == Fault.SERVER_CRASH ? "" : victim);
    switch (fault) {
      case PARTITION -> victim.link.cutUntil = world.now + millis;
      case CLIENT_CRASH -> victim.exit(null);
      case CLIENT_PAUSE -> victim.pause(millis);
      case CLIENT_LEAVES -> victim.leave();
      case SERVER_CRASH -> server.crash(millis / 4);
      case EARLY_RESUME -> {
        if (victim.run != null && server.disk.has(victim.run.id())) {
          victim.pause(millis);
          startRun(victim.run);
        }
      }
    }
  }

  private void lookForTheEnd() {
    for (JobSpec job : server.board == null ? List.<JobSpec>of() : jobs) {
      Ending ending = server.disk.endingOf(job.id());
      if (isAnswer(ending)) {
        referee.checkEnding(job, ending);
        unanswered.remove(job);
      } else if (ending != null && cancelled.contains(job.id())) {
        unanswered.remove(job);
      }
    }
    String left = whatIsLeft();
    isOver = left == null;
    check(isOver || world.now < DEADLINE_MILLIS, "Long after the last fault", String.valueOf(left));
    world.after(2_000, this::lookForTheEnd);
  }

  private @Nullable String whatIsLeft() {
    if (server.board == null || !unanswered.isEmpty()) {
      return "a job has no answer";
    } else if (server.board.ask(OrderBook::size) > 0) {
      return "the book is not empty";
    }
    return processes.values().stream()
            .allMatch(process -> process.run == null && process.holdsNothing())
        ? null
        : "a client still holds a job";
  }
}
