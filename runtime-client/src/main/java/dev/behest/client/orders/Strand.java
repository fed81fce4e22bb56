package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.recording.Meter;
import dev.behest.protocol.trace.Mark;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A thread that runs orders. It holds a slot while it computes, and none while it waits. */
final class Strand extends Nest.Padded {
  private static final ThreadLocal<@Nullable Strand> CURRENT = new ThreadLocal<>();
  private static final ThreadFactory THREADS =
      Thread.ofVirtual().name("behest-order").inheritInheritableThreadLocals(false).factory();

  /** Virtual threads are not time-sliced, and there are only carriers for the regular slots. */
  private static final ThreadFactory LENT_THREADS =
      Thread.ofPlatform()
          .name("behest-order")
          .daemon()
          .inheritInheritableThreadLocals(false)
          .factory();

  private final Slots slots;
  private final Thread thread;

  /** The main order, if that is what it exists to run. */
  final @Nullable LocalOrder main;

  final Meter meter = new Meter();

  /** Above zero, its calls are plain calls. */
  int plainDepth;

  @Nullable Failure lastRaised;
  @Nullable LineBuffer console;

  /** Set while {@code Orders.map} is on its way into its function. */
  @Nullable Mapping mapping;

  private volatile @Nullable Slot slot;

  /** Whether the runtime has interrupted the thread, which is then used for no other order. */
  private boolean spoiled;

  /** Guarded by this, like the count of static initializers on its stack. */
  private @Nullable LocalOrder outermost;

  private int initializers;

  /** A strand that takes work until there is none, starting with {@code first} if there is one. */
  Strand(Slots slots, @Nullable LocalOrder first, boolean isSlotLent) {
    this.slots = slots;
    this.main = null;
    this.thread = (isSlotLent ? LENT_THREADS : THREADS).newThread(() -> work(first, isSlotLent));
  }

  /** A strand that runs a main order, on a thread from {@code builder}. */
  Strand(LocalOrder main, Thread.Builder builder, Consumer<Strand> body) {
    this.slots = main.job().slots;
    this.main = main;
    this.thread =
        builder.unstarted(
            () -> {
              CURRENT.set(this);
              body.accept(this);
            });
  }

  static @Nullable Strand current() {
    return CURRENT.get();
  }

  void start() {
    thread.start();
  }

  StackTraceElement[] stackTrace() {
    return thread.getStackTrace();
  }

  /** The order that it would run, given a slot. */
  @Nullable LocalOrder next() {
    LocalOrder running = order;
    return running != null ? running : main;
  }

  boolean wantsSlotFor(Predicate<LocalOrder> test) {
    LocalOrder next = next();
    return next != null && test.test(next);
  }

  boolean hasSlot() {
    return slot != null;
  }

  @Nullable Slot slot() {
    return slot;
  }

  String lane() {
    Slot held = slot;
    return held == null ? Mark.Stint.CALLER : held.name;
  }

  void grant(Slot granted) {
    granted.holder = this;
    slot = granted;
    // A permit that is left over would cut the program's own next park short.
    if (thread.isAlive() && !thread.equals(Thread.currentThread())) {
      LockSupport.unpark(thread);
    }
  }

  void loseSlot() {
    slot = null;
  }

  /** To be called as an order of the job begins. */
  void awaitTurn(Job job) {
    while (slots.turns.isDue(job) && slot != null && slots.giveWay(this, slot, job)) {
      meter.pause();
      awaitSlot();
      meter.resume(lane());
    }
  }

  void dropClaimed() {
    requireNonNull(slot).queue.dropClaimed();
  }

  private void work(@Nullable LocalOrder first, boolean isSlotLent) {
    CURRENT.set(this);
    for (LocalOrder next = first;
        next != null;
        next = isSlotLent && !spoiled ? slots.takeOnLoan(next.job()) : null) {
      runOutermost(next);
    }
    boolean afterShortGuess = false;
    boolean afterAssigned = false;
    while (!spoiled && !slots.isWanted(afterShortGuess)) {
      LocalOrder next = slots.take(requireNonNull(slot));
      if (next != null) {
        runOutermost(next);
        afterAssigned = next.assigned != null;
        afterShortGuess =
            next.guess != null
                && next.guess.order == next
                && next.guess.nanos() < Slots.SHORT_NANOS;
      } else if (!helpWithPortion() && !(afterAssigned && slots.linger())) {
        break;
      }
    }
    releaseSlot();
  }

  private boolean helpWithPortion() {
    Portion portion = slots.openPortion();
    if (portion != null) {
      portion.help(this);
    }
    return portion != null;
  }

  void runOutermost(LocalOrder outermost) {
    setOutermost(outermost);
    long start = outermost.assigned == null ? 0 : System.nanoTime();
    Execution.run(outermost, this);
    if (outermost.assigned != null) {
      slots.assignedOrderTook(System.nanoTime() - start);
    }
    setOutermost(null);
    // An order may have left the flag set, and the next must not inherit it.
    Thread.interrupted();
  }

  private synchronized void setOutermost(@Nullable LocalOrder now) {
    outermost = now;
  }

  /** Whether it runs an order that the program may never ask for. */
  synchronized boolean isGuessing() {
    return outermost != null && !outermost.isNeeded();
  }

  /** An interrupt could fail an initializer, and so its class for good, so none is let in. */
  synchronized void addInitializers(int change) {
    plainDepth += change;
    initializers += change;
    if (spoiled) {
      Thread.interrupted();
    }
  }

  boolean isInitializing() {
    return initializers > 0;
  }

  /** Interrupts the thread if nobody needs its order any more, and says whether it does. */
  synchronized boolean interruptIfAbandoned() {
    boolean abandoned = outermost != null && outermost.isAbandoned();
    if (abandoned && initializers == 0) {
      spoiled = true;
      thread.interrupt();
    }
    return abandoned;
  }

  /**
   * Gives the slot up until {@code output} is bound.
   *
   * @param first a claimed order that the slot should run on a fresh stack, if any
   */
  void block(Output output, @Nullable LocalOrder first) {
    meter.pause();
    Slot held = slot;
    if (held == null) {
      output.whenBound(() -> LockSupport.unpark(thread));
      parkUntil(output::isBound);
    } else {
      slot = null;
      output.whenBound(() -> slots.wake(this));
      if (first == null) {
        slots.release(held);
      } else {
        slots.startStrand(held, first);
      }
      awaitSlot();
    }
    meter.resume(lane());
  }

  void awaitSlot() {
    parkUntil(this::hasSlot);
  }

  void releaseSlot() {
    Slot held = slot;
    if (held != null) {
      slot = null;
      slots.release(held);
    }
  }

  /** A plain call would not be interrupted, so the flag is kept for the program to find. */
  private static void parkUntil(BooleanSupplier done) {
    boolean interrupted = false;
    while (!done.getAsBoolean()) {
      LockSupport.park();
      interrupted |= Thread.interrupted();
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Lets a half-written line out, so that it comes before what other orders print next. */
  void flushConsole() {
    if (console != null) {
      console.flush();
      console = null;
    }
  }
}
