package dev.behest.admin.plan;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.graph.Value;
import dev.behest.protocol.Command;
import dev.behest.protocol.Hello;
import dev.behest.protocol.Input;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Report;
import dev.behest.protocol.Traits;
import dev.behest.protocol.UnreadyId;
import dev.behest.server.book.Event;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A client in a replay, as the server hears it: what it asks for, gives away and reports. */
final class ModelClient implements ModelSlots.Owner {
  // These follow Slots and Sharing, in runtime-client.
  private static final long PREFETCH_NANOS = 20_000_000;
  private static final long SHARE_NANOS = 1_500_000;
  private static final int LONG_QUEUE = 64;
  private static final int MOST_SHARED = 1024;

  private final Replay replay;
  private final int machine;
  private final int slotCount;
  private final ModelValues values;
  private final ModelSlots slots;
  private final Map<Long, ModelOrder> attempts = new HashMap<>();
  private List<Report> unsent = new ArrayList<>();
  private Report.@Nullable Appetite told;
  private long received;
  private long meanNanos = 2 * PREFETCH_NANOS;
  private int askedToShare;
  private boolean willSend;
  private boolean willShare;

  ModelClient(Replay replay, int machine) {
    boolean isCaller = machine == replay.cluster.caller();
    this.replay = replay;
    this.machine = machine;
    slotCount = isCaller ? 0 : replay.cluster.slots();
    values = new ModelValues(replay, machine, this::report);
    slots = new ModelSlots(replay, isCaller, values, this);
  }

  List<Event> join() {
    String site = "site " + replay.cluster.siteOf(machine);
    Traits traits = new Traits(site, List.of(), 0, Long.MAX_VALUE, Long.MAX_VALUE);
    told = appetite();
    return List.of(
        new Event.Joined(new Hello(Replay.nameOf(machine), machine, 0, slotCount, null, 0), site),
        new Event.Reported(machine, List.of(new Report.Described(traits), told)));
  }

  void obey(Command command) {
    switch (command) {
      case Command.Assign assign ->
          take(replay.published(assign.order().id()), assign.epoch(), assign.leader());
      case Command.Bound bound -> {
        report(new Report.Heard(bound.epoch(), bound.order(), 0));
        replay.published(bound.order()).bound.raise();
      }
      case Command.Share share -> {
        askedToShare = share.count();
        shareSoon();
      }
      case Command.Ahead ahead -> with(ahead.epoch(), order -> order.isAhead = true);
      case Command.Recall recall -> with(recall.epoch(), this::giveAway);
      // Only a follower is ever called back, and before it has started.
      case Command.Abandon abandon -> attempts.remove(abandon.epoch());
      default -> {}
    }
  }

  private void with(long epoch, Consumer<ModelOrder> action) {
    ModelOrder order = attempts.get(epoch);
    if (order != null) {
      action.accept(order);
    }
  }

  private void take(ModelOrder order, long epoch, long leaderEpoch) {
    order.epoch = epoch;
    order.isAssigned = true;
    order.isAhead = false;
    attempts.put(epoch, order);
    received++;
    ModelOrder leader = replay.producerOf(order, producer -> !producer.ended.hasCome());
    Runnable queue =
        () -> {
          order.inputs.forEach(values::want);
          slots.add(order);
          shareSoon();
          sendSoon();
        };
    if (leader == null) {
      queue.run();
    } else {
      leader.ended.then(
          () -> {
            if (attempts.containsKey(epoch) && leader.epoch == leaderEpoch) {
              queue.run();
            }
          });
    }
  }

  @Override
  public void make(ModelOrder order, ModelOrder parent) {
    order.parent = parent;
    order.depth = parent.depth + 1;
    order.epoch = parent.epoch;
    order.inputs.stream().filter(value -> !value.isOutput()).forEach(values::hold);
    ModelOrder blocker =
        replay.producerOf(order, it -> !it.bound.hasCome() && !(slotCount == 0 && it.isPublished));
    if (blocker != null) {
      blocker.bound.then(() -> make(order, parent));
    } else if (slotCount == 0) {
      publish(order);
    } else {
      slots.add(order);
      shareSoon();
      sendSoon();
    }
  }

  private void publish(ModelOrder order) {
    List<Input> inputs = new ArrayList<>();
    for (Value value : order.inputs) {
      boolean isUnready = value.isOutput() && !replay.orderOf(value.source()).bound.hasCome();
      inputs.add(
          isUnready
              ? new UnreadyId(value.source().id, value.source().outputs.indexOf(value))
              : values.payloadOf(value));
    }
    order.isPublished = true;
    replay.publish(order);
    OrderHeader header =
        new OrderHeader(order.id, requireNonNull(order.parent).id, order.procedure, "");
    int outputs = order.outputs.size();
    OrderSpec spec =
        new OrderSpec(header, order.depth, 1, Needs.NONE, false, outputs, false, 0, null, inputs);
    report(new Report.Published(order.epoch, spec));
  }

  @Override
  public void ended(ModelOrder order) {
    if (order.isAssigned && order.parent != null) {
      long nanos = replay.agenda.now() - order.started;
      meanNanos += (Math.min(nanos, 8 * PREFETCH_NANOS) - meanNanos) / 8;
      attempts.remove(order.epoch);
      report(new Report.Took(order.epoch, nanos));
      Outcome outcome =
          new Outcome.Succeeded(order.outputs.stream().map(values::payloadOf).toList());
      values.upload(
          order.outputs,
          () -> {
            report(new Report.Finished(order.epoch, outcome));
            order.ended.raise();
          });
    } else {
      order.ended.raise();
      order.bound.raise();
    }
  }

  @Override
  public void slotFellIdle() {
    sendSoon();
  }

  private void shareSoon() {
    if (askedToShare > 0 && !willShare && !(slots.own.isEmpty() && slots.assigned.isEmpty())) {
      willShare = true;
      replay.agenda.after(SHARE_NANOS, this::share);
    }
  }

  private void share() {
    willShare = false;
    List<ModelOrder> waiting = new ArrayList<>();
    int count = askedToShare;
    for (Deque<ModelOrder> queue :
        askedToShare == 0 ? List.<Deque<ModelOrder>>of() : List.of(slots.assigned, slots.own)) {
      while (!queue.isEmpty() && queue.getFirst().queuedAt != slots) {
        queue.removeFirst();
      }
      int limit =
          Math.max(
              askedToShare,
              queue.size() > LONG_QUEUE ? Math.min(queue.size() / 2, MOST_SHARED) : 0);
      count = Math.max(count, limit);
      queue.stream()
          .filter(it -> it.queuedAt == slots && !it.isAhead)
          .limit(limit)
          .forEach(waiting::add);
    }
    List<ModelOrder> spare =
        waiting.stream()
            .filter(order -> replay.agenda.now() - order.queuedSince >= SHARE_NANOS)
            .sorted(Comparator.comparingInt(order -> order.depth))
            .limit(count)
            .toList();
    spare.forEach(this::giveAway);
    if (!spare.isEmpty()) {
      askedToShare = 0;
    } else if (!waiting.isEmpty()) {
      shareSoon();
    }
  }

  private void giveAway(ModelOrder order) {
    if (!slots.claim(order)) {
      return;
    } else if (order.isAssigned) {
      attempts.remove(order.epoch);
      report(new Report.Returned(order.epoch));
    } else {
      publish(order);
    }
  }

  private Report.Appetite appetite() {
    int idle = Math.min(slotCount, slots.idle());
    int spare = idle - slots.backlog();
    long ahead = slotCount * (PREFETCH_NANOS / Math.max(PREFETCH_NANOS / 1024, meanNanos));
    return new Report.Appetite(
        received + Math.max(0, spare),
        received + Math.max(0, spare + ahead),
        slotCount - idle,
        false);
  }

  private void report(Report report) {
    unsent.add(report);
    sendSoon();
  }

  private void sendSoon() {
    if (!willSend) {
      willSend = true;
      replay.agenda.after(Replay.HOP_NANOS, this::send);
    }
  }

  private void send() {
    willSend = false;
    Report.Appetite now = appetite();
    if (!now.equals(told)) {
      told = now;
      unsent.add(now);
    }
    if (!unsent.isEmpty()) {
      replay.tellServer(new Event.Reported(machine, unsent));
      unsent = new ArrayList<>();
    }
  }
}
