package dev.behest.server.book;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceInfo;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.Traffic;
import dev.behest.protocol.Traits;
import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Segment;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import org.jspecify.annotations.Nullable;

/** A joined client. */
final class ClientEntry {
  static final Command.Share NOTHING_ASKED = new Command.Share(List.of(), 0);

  final Hello hello;
  final String address;
  final long joined;

  /** Its assigned orders, by epoch. */
  final Map<Long, OrderEntry> attempts = new LinkedHashMap<>();

  /** The jobs that it has been told of, and how many of its attempts belong to each. */
  final Map<JobEntry, Integer> jobs = new HashMap<>();

  /** How many of each job's attempts may have been waiting for others, at the last tick. */
  final Map<JobEntry, Integer> waiting = new HashMap<>();

  /** Its attempts that may have an order to follow them, and how many of them are following. */
  final SequencedSet<OrderEntry> leaders = new LinkedHashSet<>();

  int followers;

  /** A job with other settings, for which it is left to run dry. */
  @Nullable JobEntry heldFor;

  /** The large values that it has said that it has. */
  final Map<DataId, Payload.Stored> copies = new HashMap<>();

  /** Those of its attempts that a policy placed, oldest first. */
  final Map<OrderEntry, Booking> bookings = new LinkedHashMap<>();

  /** What others have lately been sent to it for. */
  long bytesAsked;

  /** When it last ended an order, or was given one while idle. */
  long lastProgress;

  // These belong to Speeds.
  double logSlowness;
  int timings;

  private Traits traits = Traits.UNKNOWN;
  List<DeviceInfo> devices = List.of();
  Traffic traffic = Traffic.NONE;
  List<Activity> activities = List.of();
  Report.@Nullable Appetite appetite;
  JobSpec.@Nullable Settings settings;
  Command.Share asked = NOTHING_ASKED;
  boolean onlyGuessing;

  /** The order that it was last given to run alone. */
  @Nullable OrderEntry lastSuspect;

  /**
   * The one assigned order that, with what it made, can have run since the client was last idle.
   */
  @Nullable OrderEntry alone;

  /** How many outcomes it has been sent that may have woken an order, without its saying so yet. */
  int unheard;

  /** How many of its attempts are at orders that shun guesses. */
  int shunningGuesses;

  /** Null while it has yet to answer. A value outlives any one answer that leaves it out. */
  @Nullable List<DataId> holding = List.of();

  long assignedEver;
  long ran;
  int silentTicks;

  ClientEntry(Hello hello, String address, long joined) {
    this.hello = hello;
    this.address = address;
    this.joined = joined;
    describe(traits);
  }

  void describe(Traits told) {
    traits =
        new Traits(
            requireNonNullElse(told.site(), address),
            told.labels(),
            told.watts(),
            told.memory(),
            told.disk());
  }

  Traits traits() {
    return traits;
  }

  String site() {
    return requireNonNull(traits.site());
  }

  boolean has(Payload.Stored value) {
    Payload.Holder holder = value.holder();
    return copies.containsKey(value.id())
        || (holder != null && holder.client().equals(hello.name()));
  }

  /** The filters of memory, labels and disk. */
  boolean couldRun(OrderEntry order) {
    Load load = order.load();
    return (!order.spec.needs().arePlanned() || traits.meet(order.spec.needs()))
        && (load.onDisk() <= traits.disk() || load.missingAt(this) <= traits.disk());
  }

  /** The attempt is over, and the next in line has its slot. */
  void unbook(OrderEntry order, long now) {
    lastProgress = now;
    Booking booking = bookings.isEmpty() ? null : bookings.remove(order);
    if (!bookings.isEmpty() && (booking == null || booking.hasStarted())) {
      bookings.values().stream()
          .filter(next -> !next.hasStarted())
          .findFirst()
          .ifPresent(next -> next.start = now / 1e3);
    }
  }

  /** The order that it is running alone, if any. */
  @Nullable OrderEntry suspect() {
    return lastSuspect != null
            && lastSuspect.isSuspect()
            && attempts.get(lastSuspect.epoch) == lastSuspect
        ? lastSuspect
        : null;
  }

  /** To be called before the client is told anything that would have it run the order. */
  void stir(OrderEntry order) {
    if (isIdle() && unheard == 0) {
      alone = order;
    } else if (alone != null
        && (order.unclaimed || (order != alone && !order.descendsFrom(alone)))) {
      alone = null;
    }
  }

  /** A client whose slots are all guessing adds one for an order that is needed. */
  boolean hasFreeSlot() {
    return need() > 0 || onlyGuessing;
  }

  boolean isIdle() {
    return hello.slots() > 0 && need() >= hello.slots();
  }

  long need() {
    return appetite == null ? 0 : Math.max(0, appetite.need() - assignedEver);
  }

  long room() {
    return appetite == null ? 0 : Math.max(0, appetite.room() - assignedEver);
  }

  boolean serves(JobEntry job) {
    return serves(job, job.settings);
  }

  boolean serves(OrderEntry order) {
    return serves(order.job, order.settings())
        && (!order.needsDevice() || hasDeviceFor(order.job))
        && couldRun(order);
  }

  boolean hasDeviceFor(JobEntry job) {
    return !devices.isEmpty()
        && devices.stream().anyMatch(device -> device.serves(job.spec.device()));
  }

  /** A job that changes its settings has waited for its earlier orders, but not for other jobs'. */
  private boolean serves(JobEntry job, JobSpec.Settings wanted) {
    return mayServe(job) && (!hasRivalOf(job) || wanted.equals(settings));
  }

  boolean hasRivalOf(JobEntry job) {
    return !attempts.isEmpty() && jobs.getOrDefault(job, 0) < attempts.size();
  }

  /** About how many of the job's orders here could use a slot. */
  int active(JobEntry job) {
    return Math.max(0, jobs.getOrDefault(job, 0) - waiting.getOrDefault(job, 0));
  }

  boolean mayServe(JobEntry job) {
    return hello.onlyJob() == null || hello.onlyJob().equals(job.spec.id());
  }

  void open(JobEntry job, Step step) {
    if (jobs.putIfAbsent(job, 0) == null) {
      step.tell(this, new Command.Open(job.spec));
      step.tell(this, new Command.Capacity(job.spec.id(), job.capacity));
      if (job.timetable != null) {
        job.timetable.brief(this, step);
      }
      job.patterns
          .values()
          .forEach(pattern -> step.tell(this, new Command.Expect(job.spec.id(), pattern)));
    }
  }

  /** A client that is never given an order marks nothing itself, and yet its slots stood idle. */
  void markAsMember(JobEntry job, boolean isPresent, Step step) {
    if (mayServe(job) && hello.slots() > 0) {
      int slots = isPresent ? hello.slots() : 0;
      step.add(
          new Row.Trace(job.spec.id(), Segment.ofMember(hello.name(), step.now, slots, site())));
    }
  }

  Server.Client view() {
    return new Server.Client(
        hello.name(),
        address,
        hello.pid(),
        hello.slots(),
        appetite == null ? 0 : appetite.busySlots(),
        appetite != null,
        attempts.size(),
        ran,
        joined,
        hello.onlyJob(),
        List.copyOf(devices),
        traffic,
        traits,
        List.copyOf(activities));
  }
}
