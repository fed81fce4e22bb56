package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.recording.Meter;
import dev.behest.client.recording.Moment;
import dev.behest.client.scout.Planner;
import dev.behest.client.scout.Scout;
import dev.behest.hook.Lookout;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One scout's run from a lookout, and the guesses that it has made and the loop has yet to reach.
 */
final class Lookahead implements Planner {
  /** A guess, and what its call must match. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Early(
      Lookahead maker, Guess guess, @Nullable Object[] inputs, boolean isAhead, boolean crossing) {}

  /** The window starts at one guess for each slot, and grows with each hit to this many. */
  private static final int MOST_GUESSES_A_SLOT = 4;

  /** More of those let a loop merge them in batches. */
  private static final int MOST_SHORT_GUESSES_A_SLOT = 16;

  // Costs are counted rather than timed, so that a cold JVM does not put a good loop off.
  private static final long NANOS_A_RESUME = 50_000;
  private static final long NANOS_A_CALL = 10_000;
  private static final long NANOS_A_STEP = 20;

  /** Once it has taken this many steps, a scout goes on only while the loop would be waiting. */
  private static final int QUICK_STEPS = 1 << 16;

  private static final int MOST_STEPS_A_GUESS = 1 << 26;

  final MethodScope scope;
  final Lookout lookout;

  private final Guesses guesses;
  private final Job job;
  private final Odds odds;
  private final Scout scout;
  private final Meter meter;

  /** Where the loop was when the scout set out, if its calls are timed. */
  private final @Nullable Moment start;

  /** How many calls of each procedure there will have been, where the scout now is. */
  private final long[] counts;

  private final Deque<Early> outstanding = new ArrayDeque<>();

  /** The window holds for each procedure, so that cheap calls do not crowd dear ones out. */
  private final int[] outstandingCalls;

  private long outstandingBytes;
  private int window;
  private int callsInVain;
  private int unwaitedHits;
  private long stepsInVain;
  private long cost;
  private boolean crossing;
  private boolean isDone;

  /** The call that the loop is at, once it has been made or guessed. */
  private @Nullable LocalOrder current;

  Lookahead(
      Guesses guesses, MethodScope scope, Lookout lookout, @Nullable Object[] frame, Odds odds) {
    this.guesses = guesses;
    this.job = guesses.running.job();
    this.scope = scope;
    this.lookout = lookout;
    this.odds = odds;
    this.meter = requireNonNull(Strand.current()).meter;
    this.start =
        guesses.running.timesCalls() && meter.watch() == guesses.running.watch
            ? meter.moment()
            : null;
    this.counts = guesses.counts();
    this.outstandingCalls = new int[counts.length];
    this.window = odds.trustsWideWindow() ? widest() : job.runAhead().slots();
    for (int i = 0; i < frame.length; i++) {
      frame[i] = frame[i] instanceof Pending pending ? promise(pending) : frame[i];
    }
    this.scout = new Scout(job.runAhead().terrain(), odds.post, frame, this);
  }

  private static @Nullable Object promise(Pending pending) {
    Object value = pending.current();
    if (value instanceof Pending && pending.isBound()) {
      Object binding = pending.output().binding();
      value = binding instanceof Failure || binding instanceof Encoded ? value : binding;
    }
    return value instanceof Pending
        ? new Promise(pending)
        : pending.type().isPrimitive() ? Scout.slotOf(value, pending.type()) : value;
  }

  boolean isIdle() {
    return outstanding.isEmpty();
  }

  private int widest() {
    return job.runAhead().slots()
        * (odds.hasShortCalls() ? MOST_SHORT_GUESSES_A_SLOT : MOST_GUESSES_A_SLOT);
  }

  private int fullest() {
    return Arrays.stream(outstandingCalls).max().orElse(0);
  }

  /** Lets the scout fill the window, if that is worth waking it for. */
  void topUp(@Nullable LocalOrder call) {
    if (isDone || 2 * fullest() > window + job.runAhead().slots() || !job.runAhead().allows(odds)) {
      return;
    }
    current = call;
    cost = NANOS_A_RESUME;
    scout.resume();
    current = null;
    isDone |= scout.hasEnded();
    odds.spend(cost);
  }

  @Override
  public boolean mayLeaveInnerLoop() {
    return odds.favourCrossing();
  }

  @Override
  public @Nullable Promise meet(Call call) {
    LinkedProcedure procedure = job.code().procedure(call.procedure().key());
    long ordinal = procedure.ordinal(counts[procedure.number]++);
    cost += NANOS_A_CALL;
    crossing |= call.crossing();
    if (guesses.isPast(procedure, ordinal)) {
      crossing = false;
      return current != null && current.ordinal == ordinal ? new Promise(current) : null;
    }
    // Past another scout's guess, that one is making them.
    isDone = guesses.has(ordinal) || (crossing && !odds.favourCrossing());
    Guess guess = new Guess(guesses.running, procedure, ordinal, call.place());
    if (isDone
        || !GuessedArguments.capture(
            guess.order, call, odds.post, guesses.recallFor(call.standIns(), scope))) {
      isDone |= ++callsInVain > window;
      if (isDone && crossing) {
        odds.cannotCross();
      }
      return null;
    }
    Early early = new Early(this, guess, guess.order.inputs, current != null, crossing);
    outstanding.addLast(early);
    outstandingCalls[procedure.number]++;
    outstandingBytes += guess.order.inputBytes;
    cost += guess.order.inputBytes;
    current = current == null ? guess.order : current;
    crossing = false;
    callsInVain = 0;
    stepsInVain = 0;
    guesses.add(early);
    procedure.made.increment();
    if (start != null) {
      Timing.made(guess.order, meter, start);
    }
    Starting.whenReady(guess.order);
    return new Promise(guess.order);
  }

  @Override
  public Pace pace(int steps) {
    cost += steps * NANOS_A_STEP;
    stepsInVain += steps;
    if (isDone || stepsInVain > MOST_STEPS_A_GUESS || guesses.running.isAbandoned()) {
      return Pace.STOP;
    }
    boolean holdsLoopUp = stepsInVain > QUICK_STEPS && (current == null || current.isBound());
    return holdsLoopUp || fullest() >= window || outstandingBytes > Backlog.MAX_BYTES
        ? Pace.PAUSE
        : Pace.GO_ON;
  }

  /** Whether the loop has come to this guess without passing any by. */
  @SuppressWarnings("ReferenceEquality")
  boolean isNext(Early early) {
    return outstanding.peekFirst() == early;
  }

  /** {@code waited} is whether the loop had waited for the call before. */
  void hit(boolean waited) {
    Early early = outstanding.removeFirst();
    LocalOrder order = early.guess.order;
    outstandingCalls[order.procedure().number]--;
    outstandingBytes -= order.inputBytes;
    unwaitedHits = waited ? 0 : unwaitedHits + 1;
    if (unwaitedHits > 2 * job.runAhead().slots()) {
      odds.overlapsByItself();
      end();
    }
    if (job.runAhead().slots() == 1) {
      // Nothing is gained, but the call has been spared encoding these bytes.
      odds.spend(-order.inputBytes);
    }
    if (early.isAhead) {
      window = Math.min(window + 1, widest());
      odds.hit(early.crossing);
      if (waited && order.isClaimed()) {
        order.whenBound(() -> odds.earn(early.guess.nanos()));
      }
    }
  }

  /** Drops all its guesses. Only a pipeline's scout goes on, as no other could take its place. */
  void miss() {
    if (!outstanding.isEmpty()) {
      Early first = requireNonNull(outstanding.getFirst());
      odds.miss(first.crossing, first.guess.order.isClaimed() ? first.guess.nanos() : 0);
      guesses.drop(outstanding.reversed());
      outstanding.clear();
      Arrays.fill(outstandingCalls, 0);
      outstandingBytes = 0;
      window = job.runAhead().slots();
    }
    if (lookout.kind() != Lookout.Kind.PIPELINE) {
      end();
    }
  }

  void end() {
    isDone = true;
    scout.stop();
  }
}
