package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.recording.Call;
import dev.behest.client.recording.Stopwatch;
import dev.behest.client.values.Captured;
import dev.behest.client.values.Opened;
import dev.behest.hook.CallSite;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Printed;
import dev.behest.protocol.trace.Effort;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An order in this process, made here or assigned. As an {@link Output} it is its own result.
 *
 * <p>Several parties may want an order at once: its waiter, an idle slot, the thread that shares
 * work out, and a failure that withdraws it. Whoever wins {@link #claim} has it, so an order may
 * stay in a queue after it has been taken.
 */
final class LocalOrder extends Output {
  private static final VarHandle CLAIMED = field(MethodHandles.lookup(), "claimed", boolean.class);
  private static final VarHandle MISSING = field(MethodHandles.lookup(), "missing", int.class);
  private static final Object[] NO_INPUTS = {};

  final Attempt attempt;
  final int depth;

  /** Its number among its parent's calls. */
  final long ordinal;

  /** The innermost guess that it is, or was made under while that was open. */
  final @Nullable Guess guess;

  /** These two are null for an assigned order, and a guess has no site. */
  final @Nullable LocalOrder parent;

  final @Nullable CallSite site;

  /** Null for an order that was made here. */
  final @Nullable OrderSpec assigned;

  /**
   * The arguments, the unready values inside them, and their files. Each is frozen or {@link
   * Pending}.
   */
  @Nullable Object[] inputs = NO_INPUTS;

  long inputBytes;

  /** Whether its changes to its arguments are copied back, rather than its boxes left unready. */
  boolean restores;

  /** The caller's own objects, while changes are yet to be copied back into them. */
  @Nullable Captured originals;

  /** Set from a call that names files until it has settled. */
  volatile @Nullable FileArguments fileArguments;

  /** Whether a later order takes what it writes to a file straight from it. */
  boolean isFileOutputRead;

  /**
   * Its boxes' contents or its changes, and then the files that it has written, frozen. Written
   * before it is bound.
   */
  List<@Nullable Object> otherOutputs = List.of();

  /** Set from the end of an assigned order with large outputs until that is reported. */
  @Nullable Staying staying;

  /**
   * For an assigned order: whether it stays here until it is recalled, and what to do at its end.
   */
  volatile boolean isAhead;

  @Nullable Runnable keeping;

  /** Whether it has to go to the server, because a plan or a script says so. */
  boolean mustTravel;

  /** Whether all of its calls have to. */
  boolean callsMustTravel;

  /** Whether it has gone to the server. */
  volatile boolean published;

  /** Its place among its attempt's published orders. */
  long publication;

  /** Whether an earlier attempt, or this one, has had something kept below it. */
  boolean hasPast;

  volatile boolean hasKeptBelow;
  @Nullable Past past;

  /** What tells it from other orders of its id, if it was published as a guess. */
  volatile long guessNumber;

  /** The guess that it takes its outputs from, instead of running. */
  @Nullable LocalOrder servedBy;

  /** The output that it returned unready, and is waiting to be bound to. */
  volatile @Nullable Output forwardedTo;

  // These belong to the thread that runs it.
  private long ordersMade;
  long nextSequence;

  /** When an assigned order had fetched its inputs, or zero if it had none to fetch. */
  long openedAt;

  boolean entered;
  @Nullable Object[] runningInputs = NO_INPUTS;
  @Nullable Futures futures;
  @Nullable Guesses guesses;
  @Nullable Opened opened;
  @Nullable Portions portions;
  volatile @Nullable OrderFiles files;

  /** The encoded form of each of its arguments that provably does not change while it runs. */
  @Nullable IdentityHashMap<Object, Encoded> constants;

  // These belong to Timing.
  /** Its own while it is timed and running, and otherwise that of its nearest timed ancestor. */
  @Nullable Stopwatch watch;

  @Nullable Call call;
  Effort effort = Effort.NONE;

  /** Whether it has begun to run here with a stopwatch of its own. */
  boolean isTimed;

  /** Whether it has been seen waiting, untimed, under an order that has proved long. */
  boolean isOverlooked;

  /** Whether it is timed although its call was not. */
  boolean isAdopted;

  // These belong to Notes.
  long firstSeen;
  @Nullable CompletableFuture<@Nullable Object> note;

  private @Nullable LinkedProcedure procedure;
  private @Nullable OrderId id;

  @SuppressWarnings("UnusedVariable") // Written through CLAIMED.
  private volatile boolean claimed;

  @SuppressWarnings("UnusedVariable") // Written through MISSING.
  private volatile int missing;

  LocalOrder(LocalOrder parent, LinkedProcedure procedure, CallSite site) {
    this(
        parent,
        procedure,
        site,
        parent.guesses == null ? parent.ordersMade++ : parent.guesses.nextOrdinal(procedure),
        parent.openGuess());
  }

  LocalOrder(
      LocalOrder parent,
      LinkedProcedure procedure,
      @Nullable CallSite site,
      long ordinal,
      @Nullable Guess guess) {
    this.guess = guess;
    this.watch = parent.watch;
    this.mustTravel = parent.callsMustTravel;
    this.attempt = parent.attempt;
    this.depth = parent.depth + 1;
    this.parent = parent;
    this.site = site;
    this.assigned = null;
    this.procedure = procedure;
    this.ordinal = ordinal;
  }

  LocalOrder(Attempt attempt, OrderSpec spec) {
    this.attempt = attempt;
    this.depth = spec.depth();
    this.parent = null;
    this.site = null;
    this.assigned = spec;
    this.ordinal = 0;
    this.guess = null;
    this.id = spec.id();
    this.restores = spec.restores();
    this.hasPast = spec.hasPast();
    this.inputs = Wire.frozenInputs(spec);
  }

  /** For an assigned order, this waits for the job's code. */
  LinkedProcedure procedure() {
    if (procedure == null) {
      procedure = job().code().procedure(requireNonNull(assigned).header().procedure());
    }
    return procedure;
  }

  /** The procedure that the program marked, which a {@code main} method is not. */
  @Nullable LinkedProcedure called() {
    return depth > 0 ? procedure() : job().entry();
  }

  void setProcedure(LinkedProcedure entry) {
    procedure = entry;
  }

  /** Worked out only when an order is published or recorded. Racing threads agree on it. */
  OrderId id() {
    if (id == null && parent != null && parent.id != null) {
      id = parent.id.child(ordinal);
    }
    return id != null ? id : idFromAncestors();
  }

  private OrderId idFromAncestors() {
    Deque<LocalOrder> path = new ArrayDeque<>();
    LocalOrder known = this;
    while (known.id == null) {
      path.push(known);
      known = requireNonNull(known.parent);
    }
    OrderId result = known.id;
    for (LocalOrder order : path) {
      result = result.child(order.ordinal);
      order.id = result;
    }
    return result;
  }

  /** Whether the orders that it makes are timed. */
  boolean timesCalls() {
    return isTimed && watch != null && watch.timesCalls;
  }

  OrderHeader header() {
    if (assigned != null) {
      return assigned.header();
    }
    String where = site != null ? site.place() : requireNonNull(guess).place;
    return new OrderHeader(id(), requireNonNull(parent).id(), procedure().procedure.key(), where);
  }

  /** The guess that its children are part of. */
  @Nullable Guess openGuess() {
    return guess == null || guess.isClaimed() ? null : guess;
  }

  /** Whether the program is known to make this call. */
  boolean isNeeded() {
    return openGuess() == null && attempt.confirmed.isDone();
  }

  /** Whether it is itself a guess that has yet to be claimed, here or by another client. */
  boolean isGuess() {
    return guess != null ? guess.order == this && guess.isOpen() : assigned != null && !isNeeded();
  }

  boolean isAbandoned() {
    return attempt.isOver() || (guess != null && guess.isDropped());
  }

  void throwIfAbandoned() {
    if (isAbandoned()) {
      throw new Attempt.Abandoned();
    }
  }

  void print(boolean error, byte[] bytes) {
    Printed printed = new Printed(job().spec.id(), error, OrderFiles.inProgramsWords(bytes, this));
    Stopwatch timing = published ? null : watch;
    if (timing != null) {
      timing.printed(printed.bytes(), job().spec.settings().consoleCharset());
    }
    if (!isNeeded()) {
      attempt.hasHeldOutput = true;
    }
    if (guess != null) {
      guess.print(printed);
    } else {
      attempt.print(printed);
    }
  }

  /** Binds it when {@code other} is bound, to the same. */
  void follow(Output other) {
    forwardedTo = other;
    other.listen(
        new Listener() {
          @Override
          @Nullable Listener bound(@Nullable Object binding) {
            forwardedTo = null;
            if (servedBy != null) {
              otherOutputs = servedBy.otherOutputs;
              lineage = servedBy.lineage;
            } else if (isTimed) {
              Timing.ended(LocalOrder.this, binding, other);
            }
            Object own = binding instanceof Failure failure ? failure.calledAt(site) : binding;
            Notes.end(LocalOrder.this, own);
            return set(own);
          }
        });
  }

  void takeOutputsOf(LocalOrder guessed) {
    claim();
    takeInputs();
    servedBy = guessed;
    follow(guessed);
    Starting.hurry(guessed);
  }

  Futures futures() {
    if (futures == null) {
      futures = new Futures();
    }
    return futures;
  }

  Portions portions() {
    if (portions == null) {
      portions = new Portions(this);
    }
    return portions;
  }

  /** The threads of a P portion may ask too. */
  synchronized OrderFiles files() {
    OrderFiles known = files;
    if (known == null) {
      known = new OrderFiles(this);
      files = known;
    }
    return known;
  }

  /** The text, with the paths of its staged files as the program has them. */
  String inCallersWords(String text) {
    OrderFiles own = files;
    return own == null ? text : own.stage.inCallersWords(text);
  }

  /** The index among its outputs of the first file that it writes. */
  int firstFileOutput() {
    return 1 + (restores ? 1 : procedure().outs.length);
  }

  /** Whether it changes something of its caller's, which must take its turn. */
  boolean settlesInTurn() {
    return restores || procedure().fileOuts.length > 0;
  }

  boolean claim() {
    return !claimed && CLAIMED.compareAndSet(this, false, true);
  }

  boolean isClaimed() {
    return claimed;
  }

  boolean isReady() {
    return missing == 0;
  }

  /** Changes how many things it is waiting for, and returns whether that was the last. */
  boolean addMissing(int change) {
    return (int) MISSING.getAndAdd(this, change) == -change;
  }

  boolean hasBoundInputs() {
    return Arrays.stream(inputs)
        .noneMatch(input -> input instanceof Pending pending && !pending.isBound());
  }

  @Nullable Failure failedInput() {
    for (Object input : inputs) {
      if (input instanceof Pending pending
          && pending.output().isBound()
          && pending.output().binding() instanceof Failure failure) {
        return failure;
      }
    }
    return null;
  }

  /** The order has ended, and what it needed while it ran can go. */
  void release() {
    runningInputs = NO_INPUTS;
    futures = null;
    constants = null;
    guesses = null;
    opened = null;
    OrderFiles own = files;
    // The threads of a main method may outlive it.
    if (own != null && depth > 0) {
      own.close();
      files = null;
    }
  }

  /** Frees the inputs' memory, and returns them. */
  @Nullable Object[] takeInputs() {
    @Nullable Object[] taken = inputs;
    inputs = NO_INPUTS;
    if (call != null) {
      Timing.fed(call, taken);
    }
    return taken;
  }

  /** Stops the order if it has not started, because a call before it has failed. */
  void withdraw() {
    if (servedBy != null) {
      servedBy.withdraw();
    } else if (claim()) {
      bind(Failure.of(new OrderFailedException("An earlier call failed.")));
    } else if (published) {
      Wire.withdraw(this);
    }
  }

  @Override
  Attempt attempt() {
    return attempt;
  }

  @Override
  @Nullable Output blocker() {
    if (isReady()) {
      Output next = forwardedTo;
      return next == null || next.isBound() ? null : next;
    }
    for (Object input : inputs) {
      if (input instanceof Pending pending && !pending.output().isBound()) {
        return pending.output();
      }
    }
    return null;
  }

  @Override
  Class<?> type() {
    return procedure().resultType();
  }

  @Override
  long bytes() {
    return inputBytes;
  }

  @Override
  void settle() {
    Captured changed = originals;
    if (changed != null || fileArguments != null) {
      join();
      if (lineage != null) {
        for (Object output : otherOutputs) {
          Timing.awaited(lineage, output);
        }
      }
    }
    if (changed != null) {
      originals = null;
      if (!otherOutputs.isEmpty() && otherOutputs.getFirst() instanceof Encoded changes) {
        changed.apply(changes.bytes(job()), changes.deliverFiles(job()));
      }
    }
    FileArguments named = fileArguments;
    forgetFiles();
    super.settle();
    if (named != null) {
      named.land();
    }
    // A later order may be taking a file from them on another thread.
    if (!isFileOutputRead && (changed != null || (named != null && procedure().outs.length == 0))) {
      otherOutputs = List.of();
    }
  }

  /** It has settled, or never will. */
  void forgetFiles() {
    FileArguments named = fileArguments;
    if (named != null) {
      fileArguments = null;
      requireNonNull(parent).files().pending.remove(named);
    }
  }
}
