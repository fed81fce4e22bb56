package dev.behest.client.orders;

import dev.behest.protocol.Printed;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An order that was started before its call, with all that it makes in turn. Until the call claims
 * it, its console lines are held and nothing is recorded of what runs here. If it is dropped
 * instead, all of it is abandoned.
 */
final class Guess {
  /** A guess that prints more than this is given up, and its call is made afresh. */
  private static final int MOST_HELD_BYTES = 4 << 20;

  private enum State {
    OPEN,
    CLAIMED,
    DROPPED
  }

  final LocalOrder order;
  final String place;

  /** The guess that its loop is part of, if any. */
  private final @Nullable Guess outer;

  private final CompletableFuture<Boolean> claimedItself = new CompletableFuture<>();
  private final CompletableFuture<Boolean> claimed;
  private volatile State state = State.OPEN;
  private volatile long begun = System.nanoTime();
  private volatile long nanos = -1;

  // Guarded by this.
  private final List<Printed> held = new ArrayList<>();
  private long heldBytes;

  Guess(LocalOrder parent, LinkedProcedure procedure, long ordinal, String place) {
    this.place = place;
    this.outer = parent.openGuess();
    this.claimed =
        outer == null
            ? claimedItself
            : claimedItself.thenCombine(outer.claimed, Boolean::logicalAnd);
    this.order = new LocalOrder(parent, procedure, null, ordinal, this);
    order.whenBound(() -> nanos = System.nanoTime() - begun);
  }

  /** Its order has got a slot in this process. */
  void begin() {
    begun = System.nanoTime();
  }

  /** How long its order ran, or has been running. */
  long nanos() {
    return nanos >= 0 ? nanos : System.nanoTime() - begun;
  }

  boolean isOpen() {
    return state == State.OPEN;
  }

  /** Whether it has been claimed, and so has every guess that it is part of. */
  boolean isClaimed() {
    return claimed.isDone();
  }

  boolean isDropped() {
    Guess guess = this;
    while (guess != null && guess.state != State.DROPPED) {
      guess = guess.outer;
    }
    return guess != null;
  }

  /** Runs the action at once if {@code guess} is null, and never if it is dropped. */
  static void whenClaimed(@Nullable Guess guess, Runnable action) {
    if (guess == null) {
      action.run();
    } else {
      var _ = guess.claimed.thenRun(action);
    }
  }

  /** Returns false if it is too late. */
  boolean claim() {
    synchronized (this) {
      if (state != State.OPEN) {
        return false;
      }
      state = State.CLAIMED;
      held.forEach(this::passOn);
      held.clear();
    }
    claimedItself.complete(true);
    return true;
  }

  synchronized void drop() {
    state = State.DROPPED;
    held.clear();
  }

  synchronized void print(Printed printed) {
    heldBytes += printed.bytes().length;
    if (state == State.CLAIMED) {
      passOn(printed);
    } else if (heldBytes > MOST_HELD_BYTES) {
      drop();
    } else if (state == State.OPEN) {
      held.add(printed);
    }
  }

  private void passOn(Printed printed) {
    if (outer != null) {
      outer.print(printed);
    } else {
      order.attempt.print(printed);
    }
  }
}
