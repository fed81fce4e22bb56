package dev.behest.server.book;

import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.Input;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.UnreadyId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recorded order. */
final class OrderEntry {
  static final long NO_EPOCH = 0;

  final JobEntry job;
  final long position;
  final long recorded;

  /** The assigned order whose current attempt made this one, directly or not. */
  final @Nullable OrderEntry madeUnder;

  /** As published, with unready ids. */
  final OrderSpec spec;

  /** With the values of the inputs that have been bound. */
  OrderSpec resolved;

  OrderState state;

  /** Whether it is a guess that the program has yet to claim. */
  boolean unclaimed;

  /** The nearest guess that it was made under, if that was unclaimed then. */
  final @Nullable OrderEntry guessAbove;

  /** What failed under it while it was unclaimed. Those failures go if it is dropped. */
  @Nullable List<OrderEntry> failedBelow;

  int unreadyInputs;

  /** One for each unready id among its inputs, until all are bound. */
  List<OrderEntry> producers = List.of();

  /** One for each input that waits for it. */
  List<OrderEntry> dependents = List.of();

  /** The producer that it waits for on their common client, and the other way round. */
  @Nullable OrderEntry leader;

  @Nullable OrderEntry follower;

  @Nullable Outcome outcome;
  @Nullable String failure;

  /** The client that has it, or had it when it ended. */
  @Nullable ClientEntry client;

  /** Set while it is assigned. An order that runs where it was made has none. */
  long epoch = NO_EPOCH;

  int attempts;

  /** Null unless a client has been lost under it. */
  @Nullable Blame blame;

  /** How long it has been first among its job's suspects. */
  int ticksWaited;

  /** Whether it is counted in {@link ClientEntry#unheard} of its owner. */
  boolean isUnheard;

  boolean ranBefore;
  long started;
  long ended;

  private boolean hasRow;

  /** Whether it waits among its job's {@link JobEntry#planned} orders. */
  boolean isPlanned;

  /** When it was first found waiting for the client that a plan has for it, or zero. */
  long awaitsClientSince;

  private @Nullable Load load;

  /** The orders in the book that the current attempt made, as a list with links of their own. */
  private @Nullable OrderEntry lastMade;

  private @Nullable OrderEntry olderSibling;
  private @Nullable OrderEntry youngerSibling;

  OrderEntry(
      JobEntry job, OrderSpec spec, @Nullable OrderEntry madeUnder, OrderState state, long now) {
    this.job = job;
    this.spec = spec;
    this.resolved = spec;
    this.madeUnder = madeUnder;
    this.state = state;
    this.unclaimed = spec.isGuess();
    this.guessAbove = madeUnder == null || madeUnder.unclaimed ? madeUnder : madeUnder.guessAbove;
    this.recorded = now;
    this.blame = job.blames.get(spec.id());
    // Each output's binding takes the position of the order plus its index.
    this.position = job.takePositions(Math.max(1, spec.outputs()));
  }

  /** The lists are made on first use, as a server may hold millions of orders with neither. */
  void takeInputFrom(OrderEntry producer) {
    producers = producers.isEmpty() ? new ArrayList<>(2) : producers;
    producers.add(producer);
    if (producer.outcome == null) {
      producer.dependents =
          producer.dependents.isEmpty() ? new ArrayList<>(2) : producer.dependents;
      producer.dependents.add(this);
      unreadyInputs++;
    }
  }

  void addMade(OrderEntry order) {
    order.olderSibling = lastMade;
    if (lastMade != null) {
      lastMade.youngerSibling = order;
    }
    lastMade = order;
  }

  /** Does nothing if the current attempt did not make it. */
  void removeMade(OrderEntry order) {
    if (order.madeUnder != this) {
      return;
    } else if (order.youngerSibling != null) {
      order.youngerSibling.olderSibling = order.olderSibling;
    } else if (order == lastMade) {
      lastMade = order.olderSibling;
    }
    if (order.olderSibling != null) {
      order.olderSibling.youngerSibling = order.youngerSibling;
    }
    order.olderSibling = null;
    order.youngerSibling = null;
  }

  /** Oldest first. */
  List<OrderEntry> takeMade() {
    List<OrderEntry> taken = new ArrayList<>();
    while (lastMade != null) {
      taken.add(lastMade);
      removeMade(lastMade);
    }
    return taken.reversed();
  }

  /** Its inputs with those filled in that are bound, or null if one of them has failed. */
  @Nullable OrderSpec withBoundInputs() {
    if (producers.isEmpty()) {
      return spec;
    }
    List<Input> values = new ArrayList<>(spec.inputs());
    Iterator<OrderEntry> each = producers.iterator();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) instanceof UnreadyId id) {
        Outcome bound = each.next().outcome;
        if (bound instanceof Outcome.Succeeded succeeded) {
          values.set(i, succeeded.outputs().get(id.output()));
        } else if (bound != null) {
          return null;
        }
      }
    }
    return spec.withInputs(values);
  }

  /** The first of its unready ids that is bound to a failure. */
  UnreadyId failedInput() {
    Iterator<OrderEntry> each = producers.iterator();
    for (Input input : spec.inputs()) {
      if (input instanceof UnreadyId id && !(each.next().outcome instanceof Outcome.Succeeded)) {
        return id;
      }
    }
    throw new IllegalStateException(spec.id() + " has no input that failed");
  }

  JobSpec.Settings settings() {
    return job.spec.settings().with(spec.defaults());
  }

  /** Whether it has published orders that are not done with, and so may need no slot. */
  boolean mayBeWaiting() {
    return lastMade != null;
  }

  boolean needsDevice() {
    return spec.needs().device() && job.spec.device() != DeviceChoice.JAVA;
  }

  boolean isAttachedMain() {
    return this == job.main && job.isAttached;
  }

  Blame ensureBlame() {
    blame = job.blames.computeIfAbsent(spec.id(), _ -> new Blame());
    return blame;
  }

  boolean shunsGuesses() {
    return blame != null && blame.shunsGuesses();
  }

  /** Whether only doubt about who was to blame has kept it from failing. */
  boolean isOverdue() {
    return blame != null && blame.clientsLost >= spec.attempts();
  }

  boolean isSuspect() {
    return blame != null && blame.clientsLost >= Math.max(1, spec.attempts() - 1);
  }

  boolean descendsFrom(OrderEntry other) {
    OrderEntry order = madeUnder;
    while (order != null && order != other) {
      order = order.madeUnder;
    }
    return order != null;
  }

  /** The large values that it has been given or has given. */
  Stream<Payload.Stored> values() {
    List<? extends @Nullable Input> outputs =
        switch (outcome) {
          case Outcome.Succeeded succeeded -> succeeded.outputs();
          case Outcome.Failed failed -> Arrays.asList(failed.exception(), failed.changes());
          case null, default -> List.of();
        };
    return Stream.concat(resolved.inputs().stream(), outputs.stream())
        .flatMap(input -> input instanceof Payload value ? value.stored() : Stream.empty());
  }

  void resolve(OrderSpec withValues) {
    resolved = withValues;
    load = null;
  }

  Load load() {
    if (load == null) {
      load = Load.of(resolved.inputs());
    }
    return load;
  }

  Row.Order toRow() {
    boolean isNew = !hasRow;
    hasRow = true;
    return new Row.Order(
        position,
        isNew,
        state == OrderState.FINISHED && !spec.isGuess(),
        spec.header(),
        spec.inputs(),
        spec.outputs(),
        state,
        client == null ? null : client.hello.name(),
        attempts,
        recorded,
        started,
        ended,
        failure);
  }
}
