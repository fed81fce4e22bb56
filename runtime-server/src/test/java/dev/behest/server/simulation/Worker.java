package dev.behest.server.simulation;

import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Kept;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.UnreadyId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A model of a client's slots: it runs, shares, guesses, keeps and replays as the real ones do. */
final class Worker {
  /** The process around the slots. */
  interface Outside {
    /** The report is built when its turn to be sent comes, and may be null by then. */
    void post(Supplier<@Nullable Report> report);

    void nudge();

    /** Returns null while the server cannot be reached. */
    @Nullable List<Kept> kept(OrderId parent);

    void die(boolean leavesFirst);
  }

  private final World world;
  private final Referee referee;
  private final Link link;
  private final Outside outside;
  private final int slots;
  private final int prefetch;
  private final int slowness;
  private final boolean isRun;
  private final Map<Long, Task.Attempt> attempts = new LinkedHashMap<>();
  private final Map<Long, Task> assigned = new HashMap<>();
  private final List<Task> running = new ArrayList<>();
  private final Set<Long> ahead = new HashSet<>();

  /** Oldest first: those that have yet to start, and those that wait or have been woken. */
  private final List<Task> queued = new ArrayList<>();

  private Command.Share share = new Command.Share(List.of(), 0);
  private long received;

  Worker(World world, Referee referee, Link link, Outside outside, int slots, boolean isRun) {
    this.world = world;
    this.referee = referee;
    this.link = link;
    this.outside = outside;
    this.slots = slots;
    this.prefetch = world.between(0, 3);
    this.slowness = world.between(1, 4);
    this.isRun = isRun;
  }

  void assign(Command.Assign assign) {
    OrderSpec spec = assign.order();
    Task.Attempt attempt = new Task.Attempt(assign);
    Task task =
        new Task(attempt, null, spec.header(), referee.procedures.get(spec.header().procedure()));
    assigned.put(attempt.epoch, task);
    if (assign.leader() == 0) {
      task.given = task.isMain() ? 0 : Procedure.decode(spec.inputs().getFirst());
    } else {
      Task leader = assigned.get(assign.leader());
      World.check(
          leader != null && spec.inputs().getFirst().equals(new UnreadyId(leader.id(), 0)),
          "An order follows one that is not its producer",
          assign);
      task.leader = leader;
      if (leader.isDropped || (leader.result != null && world.chance(10))) {
        // The leader has been forgotten, or handed back for that reason.
        task.isDropped = true;
        received++;
        outside.post(() -> new Report.Returned(attempt.epoch));
        return;
      }
    }
    if (!task.isMain() && spec.inputs().getLast() instanceof Payload.Stored large) {
      link.after(
          world.between(0, 300),
          () -> outside.post(() -> new Report.Has(large, null, 200_000_000)));
    }
    task.hasPast = spec.hasPast();
    attempt.root = task;
    attempts.put(attempt.epoch, attempt);
    queued.add(task);
    received++;
  }

  void bind(Command.Bound bound) {
    Task.Attempt attempt = attempts.get(bound.epoch());
    Task task = attempt == null ? null : attempt.published.get(bound.order());
    if (task == null || task.guessNumber != bound.guess() || task.isAbandoned()) {
      return;
    }
    task.isBound = true;
    if (bound.outcome() instanceof Outcome.Succeeded succeeded) {
      task.result = Procedure.decode(succeeded.outputs().getFirst());
    }
    if (bound.outcome() instanceof Outcome.SameAs) {
      World.check(task.inputFailed(), "An order is bound to an input that did not fail", task);
    } else if (task.input() >= 0) {
      referee.checkResult(attempt.job, task.procedure, task.input(), task.result);
    }
    hear(task);
  }

  void confirm(long epoch) {
    Task.Attempt attempt = attempts.get(epoch);
    if (attempt != null) {
      attempt.isConfirmed = true;
      reportClaims(attempt);
    }
  }

  void abandon(long epoch) {
    Task.Attempt attempt = attempts.remove(epoch);
    if (attempt != null) {
      attempt.isOver = true;
    }
  }

  void keepAhead(long epoch) {
    ahead.add(epoch);
  }

  void recall(long epoch) {
    Task task = assigned.get(epoch);
    if (task.stretch == 0 && !task.isAbandoned() && queued.remove(task)) {
      outside.post(() -> new Report.Returned(epoch));
      abandon(epoch);
    }
  }

  void share(Command.Share asked) {
    share = asked;
  }

  /** Abandons all but the main order of a run, and returns the attempt at that. */
  Task.@Nullable Attempt startOver() {
    received = 0;
    share = new Command.Share(List.of(), 0);
    for (Task.Attempt attempt : List.copyOf(attempts.values())) {
      if (!(isRun && attempt.root.isMain())) {
        abandon(attempt.epoch);
      }
    }
    schedule();
    return attempts.values().stream().findAny().orElse(null);
  }

  List<Report> publishAgain() {
    List<Report> reports = new ArrayList<>();
    for (Task.Attempt attempt : attempts.values()) {
      for (Task task : List.copyOf(attempt.published.values())) {
        if (!task.isBound) {
          attempt.published.remove(task.id());
          reports.add(describe(task));
        }
      }
    }
    reports.removeIf(Objects::isNull);
    return reports;
  }

  Report.Appetite appetite() {
    int busy = slots == 0 ? 0 : running.size();
    if (isRun && attempts.values().stream().allMatch(attempt -> attempt.published.isEmpty())) {
      return new Report.Appetite(0, 0, busy, false);
    }
    int spare = slots - busy;
    for (Task task : queued) {
      spare -= task.parent == null && task.stretch == 0 && task.hasInput() ? 1 : 0;
    }
    return new Report.Appetite(
        received + Math.max(0, spare),
        received + Math.max(0, spare + slots * prefetch),
        busy,
        slots > 0 && busy >= slots && isOnlyGuessing());
  }

  boolean isEmpty() {
    return attempts.isEmpty() && running.isEmpty();
  }

  /** Fills the slots, and then gives away what is asked for. */
  void schedule() {
    running.removeIf(Task::isAbandoned);
    queued.removeIf(Task::isAbandoned);
    for (Task task = next(); task != null; task = next()) {
      queued.remove(task);
      if (task.stretch > 0 || !replay(task)) {
        run(task);
      }
    }
    giveAway();
    outside.nudge();
  }

  private boolean isOnlyGuessing() {
    return running.stream().noneMatch(Task::isNeeded);
  }

  private @Nullable Task next() {
    Task guess = null;
    for (Task task : queued.reversed()) {
      if (task.inputFailed()) {
        return task;
      } else if (!task.canGoOn() || (slots == 0 && !task.isMain())) {
        continue;
      }
      if (!task.isNeeded()) {
        guess = task;
      } else if (running.size() < slots || isOnlyGuessing()) {
        return task;
      }
    }
    return running.size() < slots ? guess : null;
  }

  /** Binds the order without running it, if its input or its parent's past allows. */
  private boolean replay(Task task) {
    if (task.inputFailed()) {
      task.isBound = true;
    }
    int crashes = 0;
    for (Kept kept : task.parent == null || task.isBound ? List.<Kept>of() : task.parent.past) {
      if (kept.id().equals(task.id())) {
        switch (kept) {
          case Kept.Ancestor _ -> task.hasPast = true;
          case Kept.Result result
              when task.hasInput() && result.fingerprint().equals(task.fingerprint()) -> {
            task.isBound = true;
            task.result = Procedure.decode(result.outputs().getFirst());
          }
          case Kept.Crash crash
              when task.hasInput() && crash.fingerprint().equals(task.fingerprint()) ->
              task.isBound |= ++crashes >= task.procedure.attempts();
          default -> {}
        }
      }
    }
    return task.isBound;
  }

  private void run(Task task) {
    running.add(task);
    if (task.input() != Procedure.ENDLESS) {
      link.after(task.procedure.millis(), () -> endStretch(task));
    }
  }

  private void endStretch(Task task) {
    if (task.isAbandoned()) {
      return;
    }
    if (task.stretch == 0 && task.hasPast) {
      List<Kept> past = outside.kept(task.id());
      if (past == null) {
        link.after(1000, () -> endStretch(task));
        return;
      }
      task.past = past;
    }
    boolean kills =
        task.procedure.vice() != Procedure.Vice.NONE
            && task.procedure.fatalStretch() == task.stretch;
    if (!isRun && (kills || (task.input() == Procedure.FATAL && task.parent == null))) {
      kill(task);
      return;
    }
    running.remove(task);
    if (kills || task.stretch == 2 || task.input() < 0) {
      finish(task, kills ? null : task.combine());
    } else {
      for (int i = 0; i < task.procedure.calls().size(); i++) {
        if (task.stretch == 0) {
          task.calls.add(call(task, i, task.procedure.calls().get(i).guessed()));
        } else {
          settleGuess(task, i);
        }
      }
      task.stretch++;
      queued.add(task);
    }
    schedule();
  }

  private Task call(Task parent, int index, Procedure.Guessed guessed) {
    Procedure.Call call = parent.procedure.calls().get(index);
    OrderHeader header =
        new OrderHeader(parent.id().child(index), parent.id(), call.callee().name(), "");
    Task task = new Task(parent.attempt, parent, header, call.callee());
    task.isUnclaimed = guessed != Procedure.Guessed.NOT;
    switch (guessed) {
      case NOT, RIGHTLY -> {
        task.given = Procedure.mix(parent.input(), index);
        task.producer = call.producer() < 0 ? null : parent.calls.get(call.producer());
      }
      case WRONGLY -> task.given = 1;
      case ENDLESSLY -> task.given = Procedure.ENDLESS;
      case FATALLY -> task.given = Procedure.FATAL;
    }
    if (!replay(task)) {
      queued.add(task);
    }
    return task;
  }

  private void settleGuess(Task parent, int index) {
    Task guess = parent.calls.get(index);
    if (parent.procedure.calls().get(index).guessed() == Procedure.Guessed.RIGHTLY) {
      guess.isUnclaimed = false;
      reportClaims(parent.attempt);
    } else if (guess.isUnclaimed) {
      drop(guess);
      parent.calls.set(index, call(parent, index, Procedure.Guessed.NOT));
    }
  }

  private void drop(Task guess) {
    guess.isDropped = true;
    Task.Attempt attempt = guess.attempt;
    outside.post(
        () -> {
          List<OrderId> ids =
              attempt.published.values().stream().filter(Task::isAbandoned).map(Task::id).toList();
          ids.forEach(attempt.published::remove);
          return ids.isEmpty() ? null : new Report.Dropped(attempt.epoch, ids);
        });
  }

  private void reportClaims(Task.Attempt attempt) {
    for (Task task : List.copyOf(attempt.published.values())) {
      if (task.isAnnouncedAsGuess && task.isNeeded()) {
        task.isAnnouncedAsGuess = false;
        outside.post(() -> task.isBound ? null : new Report.Claimed(attempt.epoch, task.id()));
      }
      if (task.isBound) {
        hear(task);
      }
    }
  }

  private void hear(Task task) {
    if (task.isNeeded() && task.attempt.published.remove(task.id(), task)) {
      outside.post(() -> new Report.Heard(task.attempt.epoch, task.id(), task.guessNumber));
    }
  }

  private void kill(Task task) {
    world.log(outside, "is killed by", task);
    boolean isOrderly = task.procedure.vice() == Procedure.Vice.EXITS && task.input() >= 0;
    if (isOrderly && !task.isMain()) {
      markAncestors(task.parent);
      keep(task, new Kept.Crash(task.id(), task.fingerprint(), "It exited."), false);
    }
    if (isOrderly && task.parent == null) {
      outside.post(() -> new Report.Crashed(task.attempt.epoch, "It exited."));
    }
    outside.die(isOrderly);
  }

  private void finish(Task task, @Nullable Long result) {
    task.isBound = true;
    task.result = result;
    task.calls.forEach(call -> call.isDropped |= call.isUnclaimed);
    if (task.calls.stream().anyMatch(call -> call.isDropped)) {
      drop(task.calls.stream().filter(call -> call.isDropped).findFirst().orElseThrow());
    }
    long epoch = task.attempt.epoch;
    if (task.isMain()) {
      Ending ending =
          result == null
              ? Ending.failed("A call failed.")
              : new Ending(JobState.FINISHED, 0, result.toString(), null);
      outside.post(() -> new Report.Ended(epoch, ending));
      return;
    }
    List<Payload> outputs = result == null ? List.of() : List.of(Procedure.encode(result));
    if (result != null && task.procedure.millis() > 1) {
      markAncestors(task.parent);
      keep(
          task,
          new Kept.Result(task.id(), task.fingerprint(), outputs),
          task.hasKeptBelow || task.hasPast);
    }
    if (task.parent == null) {
      Outcome outcome =
          result == null
              ? new Outcome.Failed("A call failed.", null, null)
              : new Outcome.Succeeded(outputs);
      outside.post(() -> new Report.Took(epoch, 1_000_000L * task.procedure.millis() * slowness));
      outside.post(() -> new Report.Finished(epoch, outcome));
      abandon(epoch);
    }
  }

  private void markAncestors(@Nullable Task parent) {
    for (Task task = parent;
        task != null && !task.isMain() && !task.hasKeptBelow;
        task = task.parent) {
      task.hasKeptBelow = true;
      keep(task, new Kept.Ancestor(task.id()), false);
    }
  }

  private void keep(Task task, Kept kept, boolean hasKeptBelow) {
    Task.Attempt attempt = task.attempt;
    outside.post(
        () ->
            new Report.Keep(attempt.job, attempt.epoch, task.header.parent(), kept, hasKeptBelow));
  }

  private void giveAway() {
    int count = slots == 0 ? Integer.MAX_VALUE : share.count();
    for (Task task : count == 0 ? List.<Task>of() : List.copyOf(queued)) {
      if (count > 0
          && task.stretch == 0
          && !task.isMain()
          && !(task.parent == null && ahead.contains(task.attempt.epoch))
          && (slots == 0 || share.jobs().contains(task.attempt.job))
          && (task.hasInput() || (task.producer != null && task.producer.isPublished))) {
        count--;
        share = new Command.Share(List.of(), 0);
        queued.remove(task);
        if (task.parent == null) {
          outside.post(() -> new Report.Returned(task.attempt.epoch));
          abandon(task.attempt.epoch);
        } else {
          markAncestors(task.parent);
          task.isPublished = true;
          outside.post(() -> describe(task));
        }
      }
    }
  }

  private @Nullable Report describe(Task task) {
    if (task.isAbandoned() || task.inputFailed()) {
      task.isBound = true;
      link.after(0, this::schedule);
      return null;
    }
    task.isAnnouncedAsGuess = !task.isNeeded();
    task.guessNumber = task.isNeeded() ? 0 : world.uniqueNumber();
    task.attempt.published.put(task.id(), task);
    Input input =
        task.hasInput() ? Procedure.encode(task.input()) : new UnreadyId(task.producer.id(), 0);
    // Such an order is placed by the policy, and prefetched.
    Payload large =
        world.chance(world.largePercent)
            ? new Payload.Stored(DataId.of(new byte[world.between(0, 9)]), 20 << 20)
            : null;
    return new Report.Published(
        task.attempt.epoch,
        new OrderSpec(
            task.header,
            1,
            task.procedure.attempts(),
            Needs.NONE,
            false,
            1,
            task.hasPast,
            task.guessNumber,
            null,
            large == null ? List.of(input) : List.of(input, large)));
  }
}
