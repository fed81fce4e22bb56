package dev.behest.server.book;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Input;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A recorded order. */
final class OrderEntry {
  static final long NO_EPOCH = 0;

  /** How many of the results that are kept after a loss are looked at for one that is new. */
  private static final int KEEPS_TO_NOTE = 1_000;

  private static final int MOST_LOST_TO_GUESSES = 3;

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

  int unreadyInputs;

  /** One for each unready id among its inputs, until all are bound. */
  final List<OrderEntry> producers = new ArrayList<>();

  final List<OrderEntry> dependents = new ArrayList<>();
  @Nullable Outcome outcome;
  @Nullable String failure;

  /** The client that has it, or had it when it ended. */
  @Nullable ClientEntry client;

  /** Set while it is assigned. An order that runs where it was made has none. */
  long epoch = NO_EPOCH;

  int attempts;

  /** How many clients have been lost under it since it last got anywhere. */
  int clientsLost;

  /** How many more have been lost while they also had a guess, which took the blame. */
  int clientsLostToGuesses;

  /** How long it has been first among its job's suspects. */
  int ticksWaited;

  /** Whether it is counted in {@link ClientEntry#unheard} of its owner. */
  boolean isUnheard;

  boolean ranBefore;
  long started;
  long ended;

  private boolean hasRow;
  private int keepsToNote;
  private @Nullable Set<OrderId> keptAfterLosses;

  /** Made on first use, as most orders make no other. */
  private @Nullable Set<OrderEntry> made;

  OrderEntry(
      JobEntry job, OrderSpec spec, @Nullable OrderEntry madeUnder, OrderState state, long now) {
    this.job = job;
    this.spec = spec;
    this.resolved = spec;
    this.madeUnder = madeUnder;
    this.state = state;
    this.unclaimed = spec.isGuess();
    this.recorded = now;
    // Each output's binding takes the position of the order plus its index.
    this.position = job.takePositions(Math.max(1, spec.outputs()));
  }

  /** The orders in the book that the current attempt made. */
  Set<OrderEntry> made() {
    if (made == null) {
      made = new LinkedHashSet<>();
    }
    return made;
  }

  Set<OrderEntry> takeMade() {
    Set<OrderEntry> taken = made == null ? Set.of() : made;
    made = null;
    return taken;
  }

  void loseClient() {
    clientsLost++;
    keepsToNote = KEEPS_TO_NOTE;
  }

  /** A result has been kept at or below it. Only a new one shows that it is getting somewhere. */
  void noteKept(OrderId result) {
    if (keepsToNote > 0) {
      keepsToNote--;
      if (keptAfterLosses == null) {
        keptAfterLosses = new HashSet<>();
      }
      if (keptAfterLosses.add(result)) {
        clientsLost = 0;
      }
    }
  }

  /** Each new attempt could make the same fatal guess, or hide behind a harmless one. */
  boolean shunsGuesses() {
    return clientsLostToGuesses >= MOST_LOST_TO_GUESSES;
  }

  /** Whether only doubt about who was to blame has kept it from failing. */
  boolean isOverdue() {
    return clientsLost >= spec.attempts();
  }

  boolean isSuspect() {
    return clientsLost > 0 && clientsLost >= spec.attempts() - 1;
  }

  boolean descendsFrom(OrderEntry other) {
    OrderEntry order = madeUnder;
    while (order != null && order != other) {
      order = order.madeUnder;
    }
    return order != null;
  }

  /** The large values that it has been given or has given. */
  Stream<DataId> values() {
    List<? extends @Nullable Input> outputs =
        switch (outcome) {
          case Outcome.Succeeded succeeded -> succeeded.outputs();
          case Outcome.Failed failed -> Arrays.asList(failed.exception(), failed.changes());
          case null, default -> List.of();
        };
    return Stream.concat(resolved.inputs().stream(), outputs.stream())
        .filter(Payload.Stored.class::isInstance)
        .map(value -> ((Payload.Stored) Objects.requireNonNull(value)).id());
  }

  Row.Order toRow() {
    boolean isNew = !hasRow;
    hasRow = true;
    return new Row.Order(
        position,
        isNew,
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
