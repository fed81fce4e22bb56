package dev.behest.client.orders;

import dev.behest.client.orders.Lookahead.Early;
import dev.behest.client.values.KnownParts;
import dev.behest.client.values.Recall;
import dev.behest.client.values.StandIns;
import dev.behest.hook.Lookout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Run-ahead within one running order, from the first lookout that it passes.
 *
 * <p>From then on its calls are numbered by procedure, so a scout can tell the number that a later
 * call will have, whatever other calls come between. A guess takes that number, and so the id that
 * its call's order would have had anyway. The call is still an order of its own, made and settled
 * in program order as any other; if its inputs are the guess's, it only takes its outputs from
 * there.
 */
final class Guesses {
  final LocalOrder running;

  /** How many static initializers have begun on its thread, which may have written anything. */
  int initializers;

  private final long[] counts;

  /** The rest is made on first use, as most orders with a loop never guess. */
  private @Nullable Map<Long, Early> byOrdinal;

  private List<Lookahead> lookaheads = List.of();
  private @Nullable KnownParts knownParts;

  /** To start from once its call has been made, unless a guess serves that. */
  private @Nullable Lookahead offered;

  private @Nullable LocalOrder previous;

  Guesses(LocalOrder running) {
    this.running = running;
    this.counts = new long[running.job().code().procedures().size()];
  }

  long nextOrdinal(LinkedProcedure procedure) {
    return procedure.ordinal(counts[procedure.number]++);
  }

  long[] counts() {
    return counts.clone();
  }

  boolean isPast(LinkedProcedure procedure, long ordinal) {
    return ordinal < procedure.ordinal(counts[procedure.number]);
  }

  boolean has(long ordinal) {
    return byOrdinal != null && byOrdinal.containsKey(ordinal);
  }

  boolean hasAny() {
    return byOrdinal != null && !byOrdinal.isEmpty();
  }

  void add(Early early) {
    byOrdinal = byOrdinal == null ? new HashMap<>() : byOrdinal;
    byOrdinal.put(early.guess().order.ordinal, early);
  }

  private KnownParts knownParts() {
    knownParts = knownParts == null ? new KnownParts() : knownParts;
    return knownParts;
  }

  /** For a guess's arguments. */
  Recall recallFor(StandIns standIns, MethodScope scope) {
    return new Recall(knownParts(), scope.untouched(knownParts()), standIns, true);
  }

  /** For a real call's arguments. One that a guess expects is the guess's to remember. */
  Recall recallFor(LocalOrder order, MethodScope scope) {
    return new Recall(
        knownParts(),
        scope.untouched(knownParts()),
        null,
        !has(order.ordinal) && (offered != null || knownParts().isPaying()));
  }

  /** Whether a scout could start from the lookout. */
  boolean wants(MethodScope scope, Lookout lookout) {
    offered = null;
    RunAhead runAhead = running.job().runAhead();
    return switch (lookout.kind()) {
      case ORDER, WAITED_ORDER -> runAhead.isWorthTrying(lookout, running);
      case HELPER -> isIdle(scope, lookout) && runAhead.isWorthTrying(lookout, running);
      // This is its only chance, so it is kept in case things change.
      case PIPELINE -> isIdle(scope, lookout) && runAhead.isPossible();
      case WATCHED -> false;
    };
  }

  void show(MethodScope scope, Lookout lookout, @Nullable Object[] frame) {
    RunAhead runAhead = running.job().runAhead();
    Lookahead lookahead = new Lookahead(this, scope, lookout, frame, runAhead.oddsOf(lookout));
    if (lookout.kind() == Lookout.Kind.ORDER || lookout.kind() == Lookout.Kind.WAITED_ORDER) {
      offered = lookahead;
    } else {
      replace(lookahead);
      if (runAhead.isWorthTrying(lookout, running)) {
        lookahead.topUp(null);
      }
    }
  }

  /** Has a guess serve the order if one can. Otherwise the caller must start it. */
  boolean serve(LocalOrder order) {
    Early early = byOrdinal == null ? null : byOrdinal.get(order.ordinal);
    if (early == null) {
      return false;
    }
    Guess guess = early.guess();
    if (!early.maker().isNext(early)
        || !GuessedArguments.match(order, early.inputs())
        || !guess.claim()) {
      early.maker().miss();
      return false;
    }
    remove(early);
    early.maker().hit(previous == null || previous.isBound());
    running.job().slots.guessCounts.claimed().increment();
    order.takeOutputsOf(guess.order);
    return true;
  }

  /** To be called after each order has been started or served. */
  void madeCall(LocalOrder order) {
    boolean isUnderWay = order.servedBy != null;
    if (offered != null && !isUnderWay && isIdle(offered.scope, offered.lookout)) {
      replace(offered);
      isUnderWay = true;
    }
    offered = null;
    previous = lookaheads.isEmpty() ? null : order;
    for (Lookahead lookahead : lookaheads) {
      if (isUnderWay || running.job().runAhead().isWorthTrying(lookahead.lookout, running)) {
        lookahead.topUp(order);
      }
    }
  }

  void leaveLoop(MethodScope scope) {
    offered = null;
    if (knownParts != null) {
      knownParts.renewCredit();
    }
    if (!lookaheads.isEmpty()) {
      List<Lookahead> staying = new ArrayList<>();
      for (Lookahead lookahead : lookaheads) {
        if (lookahead.scope == scope) {
          lookahead.miss();
          lookahead.end();
        } else {
          staying.add(lookahead);
        }
      }
      lookaheads = staying;
      previous = null;
    }
  }

  /** Takes them latest first, so that none outlives a guess whose result it was given. */
  void drop(Collection<Early> dropped) {
    for (Early early : dropped) {
      remove(early);
      early.guess().drop();
      LocalOrder order = early.guess().order;
      if (order.claim()) {
        order.bind(Failure.of(new Attempt.Abandoned()));
      }
    }
    running.job().slots.guessCounts.dropped().add(dropped.size());
    Wire.forgetDropped(running.attempt);
    running.job().slots.interruptAbandoned();
  }

  private void remove(Early early) {
    if (byOrdinal != null) {
      byOrdinal.remove(early.guess().order.ordinal);
    }
  }

  private boolean isIdle(MethodScope scope, Lookout lookout) {
    for (Lookahead lookahead : lookaheads) {
      if (lookahead.scope == scope && lookahead.lookout == lookout && !lookahead.isIdle()) {
        return false;
      }
    }
    return true;
  }

  private void replace(Lookahead fresh) {
    List<Lookahead> all = new ArrayList<>();
    for (Lookahead lookahead : lookaheads) {
      if (lookahead.scope == fresh.scope && lookahead.lookout == fresh.lookout) {
        lookahead.end();
      } else {
        all.add(lookahead);
      }
    }
    all.add(fresh);
    lookaheads = all;
  }
}
