package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.devices.Devices;
import dev.behest.protocol.Command;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The jobs and attempts that one session has given this process. */
public final class Assignments {
  private final Slots slots;
  private final Devices devices;
  private final Outside outside;
  private final boolean attached;
  private final Followers followers = new Followers();
  private final Prefetcher prefetcher = new Prefetcher();
  private final Watch watch;
  private final Map<JobId, Job> jobs = new ConcurrentHashMap<>();
  private final Map<Long, Attempt> attempts = new ConcurrentHashMap<>();

  private final AtomicLong received = new AtomicLong();
  private long lastEpoch;

  /**
   * Starts with all slots idle.
   *
   * @param attached whether the process exists to run one job's {@code main}
   * @param onStuck runs if a cancelled order will not give its slot back
   */
  public Assignments(
      int slotCount, Devices devices, Outside outside, boolean attached, Runnable onStuck) {
    RuntimeHost.install();
    this.slots = new Slots(slotCount, this::slotBecameIdle);
    this.devices = devices;
    this.outside = outside;
    this.attached = attached;
    this.watch =
        new Watch(
            slots,
            outside,
            attempts.values(),
            followers,
            new Census(slots, outside, jobs.values()),
            onStuck);
  }

  /** To be called once {@code outside} is ready. */
  public void start() {
    outside.values().listen(new Fetches(jobs::get));
    watch.start();
    var _ = devices.known().thenRun(outside::nudge);
  }

  /**
   * Does nothing if it is open already, as it is for a main order that outlives its session. A job
   * that is resumed with another program is opened first as it was, and then as it is.
   */
  public void open(JobSpec spec) {
    Job known = jobs.get(spec.id());
    if (known != null && ((attached && known.mainAttempt != null) || known.spec.equals(spec))) {
      return;
    }
    Job job = new Job(spec, slots, devices, outside, prefetcher, attached);
    jobs.put(spec.id(), job);
    Thread.ofPlatform().name("behest-load").daemon().start(job::load);
  }

  public JobSpec spec(JobId id) {
    return job(id).spec;
  }

  public boolean isEmpty() {
    return attempts.isEmpty();
  }

  private Job job(JobId id) {
    return requireNonNull(jobs.get(id), "The job is not open");
  }

  /** {@code beforeMain} runs first on the main order's thread, if that is what this is. */
  public void assign(Command.Assign assign, Runnable beforeMain) {
    Attempt attempt = new Attempt(job(assign.job()), assign);
    attempts.put(attempt.epoch, attempt);
    lastEpoch = Math.max(lastEpoch, attempt.epoch);
    if (assign.order().header().parent() == null) {
      new MainOrder(attempt, assign.order()).start(beforeMain);
    } else {
      LocalOrder order = new LocalOrder(attempt, assign.order());
      order.whenBound(() -> finish(order));
      if (order.isGuess()) {
        var _ = attempt.confirmed.thenRun(() -> Starting.hurry(order));
      }
      watch.wantsNeededOrder = false;
      if (attempt.leader == 0 || follow(order)) {
        slots.add(order, null);
      }
      for (Input input : assign.order().inputs()) {
        if (input instanceof Payload.Stored || input instanceof Payload.Filed) {
          attempt.order = order;
          prefetcher.inputsOf(order, assign.order().inputs());
          break;
        }
      }
    }
    // Counted last, so that the appetite never includes a slot that this order is about to take.
    received.incrementAndGet();
    watch.wake();
  }

  /** Returns whether it can start now. It is handed back if its leader has gone without trace. */
  private boolean follow(LocalOrder order) {
    Attempt attempt = order.attempt;
    if (followers.add(order)) {
      return true;
    } else if (!attempts.containsKey(attempt.leader) && followers.remove(attempt)) {
      attempts.remove(attempt.epoch);
      outside.post(() -> new Report.Returned(attempt.epoch));
    }
    return false;
  }

  private void finish(LocalOrder order) {
    if (order.attempt.isOver()) {
      attempts.remove(order.attempt.epoch);
    } else {
      Finishing.report(order, () -> retire(order));
    }
  }

  private void retire(LocalOrder order) {
    Attempt attempt = order.attempt;
    attempt.end();
    // First, so that a follower that finds its leader still here is sure to be released.
    attempts.remove(attempt.epoch);
    LocalOrder next = order.binding() instanceof Failure ? null : followers.release(order);
    if (next != null) {
      slots.add(next, Strand.current());
    }
  }

  public void bind(Command.Bound bound) {
    Attempt attempt = attempts.get(bound.epoch());
    if (attempt != null) {
      Wire.bind(attempt, bound);
    }
  }

  public void print(Command.Said said) {
    Attempt attempt = attempts.get(said.epoch());
    LocalOrder order = attempt == null ? null : attempt.published.get(said.order());
    if (order != null && order.guessNumber == said.guess()) {
      order.print(said.printed().error(), said.printed().bytes());
    }
  }

  public void keepAhead(long epoch) {
    LocalOrder order = orderOf(epoch);
    if (order != null) {
      order.isAhead = true;
    }
  }

  public void recall(long epoch) {
    LocalOrder order = orderOf(epoch);
    if (order != null && order.claim()) {
      Sharing.giveAway(order);
    }
  }

  private @Nullable LocalOrder orderOf(long epoch) {
    Attempt attempt = attempts.get(epoch);
    return attempt == null ? null : attempt.order;
  }

  public void expect(Command.Expect expect) {
    job(expect.job()).expect(expect.pattern());
  }

  public void confirm(long epoch) {
    Attempt attempt = attempts.get(epoch);
    if (attempt != null) {
      attempt.confirmed.complete(true);
    }
  }

  public void setCapacity(Command.Capacity capacity) {
    Job job = job(capacity.job());
    job.runAhead().capacity = capacity.slots();
    job.recorder.setShare((double) slots.count() / Math.max(1, capacity.slots()));
  }

  public void plan(Command.PlannedAway away) {
    job(away.job()).plannedAway = Set.copyOf(away.orders());
  }

  public void sendTraces() {
    jobs.values().forEach(Job::sendTrace);
  }

  public GuessCounts guessCounts() {
    return slots.guessCounts;
  }

  public void abandon(long epoch) {
    Attempt attempt = attempts.remove(epoch);
    if (attempt == null) {
      return;
    }
    if (!followers.remove(attempt) && !(attached && attempt == attempt.job.mainAttempt)) {
      attempt.end();
      slots.interruptAbandoned();
    }
    attempt.endProcesses();
  }

  public long lastEpoch() {
    return lastEpoch;
  }

  /**
   * The server has forgotten this client. Abandons all but the main order of a run, which cannot
   * start again, and returns the epoch of that if there is one.
   */
  public OptionalLong startOver() {
    received.set(0);
    watch.share(new Command.Share(List.of(), 0));
    for (Attempt attempt : attempts.values()) {
      if (!(attached && attempt == attempt.job.mainAttempt)) {
        abandon(attempt.epoch);
      }
    }
    if (!attached) {
      jobs.clear();
    }
    return attempts.keySet().stream().mapToLong(Long::longValue).findAny();
  }

  /** To be called on the sending thread, before anything else is sent in a new session. */
  public List<Report> publishAgain() {
    return attempts.values().stream()
        .filter(attempt -> attached && attempt == attempt.job.mainAttempt)
        .flatMap(attempt -> Wire.publishAgain(attempt).stream())
        .toList();
  }

  public Report.Holding holding() {
    return new Report.Holding(List.copyOf(Encoded.storedInUse()));
  }

  /** Blocks while the value is made again, if this client has a recipe for it. */
  public void remake(Command.Remake asked, BooleanSupplier isMissing) {
    Job job = jobs.get(asked.job());
    if (job != null) {
      Recipe.remake(job, asked.value(), isMissing);
    }
  }

  public void share(Command.Share share) {
    watch.share(share);
  }

  public void close(JobId job) {
    Job closed = jobs.remove(job);
    if (closed != null) {
      closed.sendTrace();
    }
    Strand strand = closed == null ? null : closed.mainStrand;
    OrderFiles files = strand == null ? null : requireNonNull(strand.next()).files;
    if (files != null) {
      outside.inBackground(files::close);
    }
    watch.wake();
  }

  /** The session is over. */
  public void abandonAll() {
    attempts.keySet().forEach(this::abandon);
    jobs.clear();
    watch.stop();
  }

  /** Whether some job is open and its code has loaded. */
  public boolean hasLoadedJob() {
    return jobs.values().stream().anyMatch(job -> !job.isLoading());
  }

  public Report.Appetite appetite() {
    long soFar = received.get();
    int idle = slots.idleCount();
    int busy = Math.max(0, slots.count() - idle);
    if (!wantsOrders()) {
      return new Report.Appetite(0, 0, busy, false);
    }
    int spare = idle - slots.backlog();
    return new Report.Appetite(
        soFar + Math.max(0, spare),
        soFar + Math.max(0, spare + Math.max(0, slots.prefetch() - followers.count())),
        busy,
        watch.wantsNeededOrder);
  }

  /** False while its slots are busy and no order that it has published is likely to be awaited. */
  public boolean awaitsCommands() {
    if (slots.idleCount() > slots.backlog() && wantsOrders()) {
      return true;
    }
    return slots.isEmpty() && attempts.values().stream().anyMatch(Attempt::isWaitingForFew);
  }

  /** A wait that is running an order in place says more than main's wait for all of it. */
  public @Nullable StackTraceElement waitingAt(JobId id) {
    Job job = jobs.get(id);
    List<@Nullable Strand> strands = new ArrayList<>();
    slots.all().forEach(slot -> strands.add(slot.holder));
    strands.add(job == null ? null : job.mainStrand);
    for (Strand strand : strands) {
      StackTraceElement wait =
          strand == null ? null : StackTraces.innermostWait(strand.stackTrace());
      if (wait != null) {
        return wait;
      }
    }
    return null;
  }

  /** None until something has looked for them. */
  public List<DeviceInfo> devices() {
    return devices.known().getNow(List.of());
  }

  public List<Report> counts() {
    List<Report> counts = new ArrayList<>();
    jobs.values().forEach(job -> job.addCounts(counts));
    return counts;
  }

  /** An attached process can be given nothing while all of its job is inside it. */
  private boolean wantsOrders() {
    return !attached
        || attempts.values().stream().anyMatch(attempt -> !attempt.published.isEmpty());
  }

  private void slotBecameIdle() {
    if (wantsOrders()) {
      outside.nudge();
    }
  }
}
