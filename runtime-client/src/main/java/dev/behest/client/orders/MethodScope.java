package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.Data;
import dev.behest.client.values.KnownParts;
import dev.behest.client.values.Naming;
import dev.behest.client.values.Untouched;
import dev.behest.hook.Boxes;
import dev.behest.hook.CallSite;
import dev.behest.hook.Heap;
import dev.behest.hook.Lookout;
import dev.behest.hook.Procedure;
import dev.behest.hook.Scope;
import dev.behest.hook.Unready;
import dev.behest.hook.Watcher;
import java.io.File;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/** The pending orders of one running method. */
final class MethodScope extends Backlog implements Scope {
  /** Endless recursion must end as it does under plain {@code java}, not by using up the heap. */
  static final int MAX_DEPTH = 1 << 20;

  private static final int TURNS_A_LOOK = 1 << 10;
  private static final int TURNS_OF_PATIENCE = 1 << 24;

  private final Strand strand;
  private final LocalOrder running;

  /** Whether the method is the running order's procedure, and so returns to no Java caller. */
  private final boolean isBody;

  /** Set if the method is the function of an {@code Orders.map}. */
  private final @Nullable Mapping mapping;

  private @Nullable Changes changes;

  /** How many lookouts in a row it has passed with nothing pending. */
  private int idleLookouts;

  /** Set while it is in a loop that reports its writes. */
  private @Nullable WriteWatch watching;

  private int turns;

  MethodScope(Strand strand, LocalOrder running, boolean isBody, @Nullable Mapping mapping) {
    this.mapping = mapping;
    this.strand = strand;
    this.running = running;
    this.isBody = isBody;
  }

  @Override
  public Unready order(Procedure procedure, @Nullable Object[] arguments, CallSite site) {
    running.throwIfAbandoned();
    if (running.depth >= MAX_DEPTH) {
      throw new StackOverflowError("Orders are nested more than " + MAX_DEPTH + " deep.");
    }
    makeRoom();
    LinkedProcedure linked = (LinkedProcedure) requireNonNull(procedure.link());
    Class<?> resultType = linked.resultType();
    strand.flushConsole();
    LocalOrder order = new LocalOrder(running, linked, site);
    if (!linked.hasInOut
        && linked.outs.length == 0
        && running.files == null
        && Arguments.areImmutable(arguments)) {
      order.inputs = arguments;
      if (running.timesCalls()) {
        Timing.made(order, strand.meter, null);
      }
      append(order);
      if (running.guesses == null) {
        linked.made.increment();
        Starting.now(order, strand);
      } else {
        startUnlessGuessed(order, running.guesses);
      }
      return order;
    }
    for (int index : linked.outs) {
      changes().touch(arguments[index]);
      if (watching != null) {
        watching.store(arguments[index]);
      }
    }
    // A handler here expects this call's failure, and to find the boxes as the call left them.
    order.restores =
        linked.hasInOut
            || (linked.outs.length > 0
                && (site.covered() || !Arguments.outsAreEmpty(linked, arguments)));
    Timing.copying(
        running,
        () -> {
          Arguments.capture(order, arguments, this);
          return order;
        });
    OrderFiles files = running.files;
    if (files != null) {
      if (order.fileArguments == null) {
        files.pending.awaitWritersFor(linked);
      }
      files.pending.add(order);
    }
    if (running.timesCalls()) {
      Timing.made(order, strand.meter, null);
    }
    append(order);
    if (!order.restores && linked.outs.length > 0) {
      leaveBoxesUnready(order, arguments, resultType == void.class);
    }
    startUnlessGuessed(order, running.guesses);
    if (order.originals != null) {
      changes().expect(order, order.originals);
    }
    return order;
  }

  private static void startUnlessGuessed(LocalOrder order, @Nullable Guesses guesses) {
    if (guesses == null || !guesses.serve(order)) {
      order.procedure().made.increment();
      Starting.whenReady(order);
    }
    if (guesses != null) {
      guesses.madeCall(order);
    }
  }

  @Override
  public boolean pass(Lookout lookout) {
    if (running.guesses == null) {
      running.guesses = new Guesses(running);
    }
    // A loop that is idle on two turns running is waiting in a way that only shows at run time.
    idleLookouts = isIdle() ? Math.min(2, idleLookouts + 1) : 0;
    return (lookout.kind() != Lookout.Kind.ORDER || idleLookouts == 2)
        && running.guesses.wants(this, lookout);
  }

  @Override
  public void show(Lookout lookout, @Nullable Object[] frame) {
    requireNonNull(running.guesses).show(this, lookout, frame);
  }

  @Override
  public void leaveLoop() {
    idleLookouts = 0;
    watching = null;
    if (running.guesses != null) {
      running.guesses.leaveLoop(this);
    }
  }

  @Override
  public Watcher watcher() {
    if (watching == null) {
      watching = new WriteWatch(running);
    }
    return watching;
  }

  @Override
  public boolean isWatching() {
    return watching != null && watching.isNeeded();
  }

  @Nullable Untouched untouched(KnownParts known) {
    return watching == null ? null : watching.untouched(known);
  }

  @Override
  public BaseStream<?, ?> terminal(BaseStream<?, ?> stream, boolean splits) {
    if (!stream.isParallel() || running.guesses == null || !running.guesses.hasAny()) {
      return stream;
    }
    return splits ? SplitStream.of(stream) : stream.sequential();
  }

  private void leaveBoxesUnready(
      LocalOrder order, @Nullable Object[] arguments, boolean areAllOutputs) {
    int[] outs = order.procedure().outs;
    for (int i = 0; i < outs.length; i++) {
      Data<?> box = (Data<?>) requireNonNull(arguments[outs[i]]);
      Boxes.setContent(box, new Derived.Out(order, 1 + i).follow());
    }
    if (areAllOutputs) {
      detach(order);
    }
  }

  @Override
  public void settle() {
    for (Pending next = first(); next != null; next = first()) {
      settleFirst(next);
    }
  }

  @Override
  public void settleUnlessInitialized(String className) {
    if (!isIdle() && !running.job().initialized.contains(className)) {
      settle();
    }
  }

  @Override
  public void lookAt(Object file) {
    OrderFiles files = running.files;
    if (files == null
        || !Naming.covers(file)
        || (file instanceof File old && old.getPath().contains("\0"))) {
      settle();
    } else {
      files.pending.lookAt(Naming.pathOf(file), this);
    }
  }

  @Override
  public boolean isIdle() {
    return first() == null;
  }

  @Override
  public void poll() {
    if (++turns % TURNS_A_LOOK == 0) {
      makeRoom();
      // With no other slot free, nobody else would ever start it.
      if (turns % TURNS_OF_PATIENCE == 0
          && first() instanceof LocalOrder order
          && !order.isClaimed()) {
        settleFirst(order);
      }
    }
  }

  @Override
  public Heap heap() {
    return changes();
  }

  void flushPrints() {
    if (changes != null) {
      changes.flushPrints();
    }
  }

  Changes changes() {
    if (changes == null) {
      changes = new Changes(this, running.attempt);
    }
    return changes;
  }

  @Override
  public Unready compute(Object operation, Object first, @Nullable Object second, Class<?> type) {
    makeRoom();
    Computed computed = new Computed(running.attempt, operation, first, second, type);
    append(computed);
    computed.follow();
    return computed;
  }

  void append(Pending entry) {
    entry.sequence = running.nextSequence++;
    add(entry);
  }

  /** Settles what is done, and waits if too much is pending. */
  void makeRoom() {
    for (Pending due = due(); due != null; due = due()) {
      if (running.isTimed && due.isBound()) {
        Pending done = due;
        strand.meter.passing(() -> settleFirst(done));
      } else {
        settleFirst(due);
      }
    }
  }

  /** Settles {@code entry}, if it is still pending, and all before it. */
  void settleThrough(@Nullable Pending entry) {
    while (entry != null && entry.backlog == this) {
      settleFirst(requireNonNull(first()));
    }
  }

  private void settleFirst(Pending first) {
    remove(first);
    boolean succeeded = false;
    try {
      if (watching != null) {
        watching.settling(first);
      }
      first.settle();
      if (changes != null) {
        changes.made(first);
      }
      succeeded = true;
    } finally {
      if (!succeeded) {
        withdrawAfter(first);
      }
    }
  }

  /** Plain {@code java} would never have made the calls that follow a failed one. */
  private void withdrawAfter(Pending failed) {
    if (changes != null) {
      changes.dropAll();
    }
    for (Pending next = last(); next != null; next = last()) {
      remove(next);
      if (next instanceof LocalOrder order) {
        order.withdraw();
        order.forgetFiles();
      }
    }
    if (running.futures != null) {
      running.futures.dropAfter(failed.sequence);
    }
  }

  @Override
  public Unready convert(Unready unready, Class<?> type) {
    Pending source = (Pending) unready;
    Class<?> from = source.type();
    if (from == type || type.isAssignableFrom(Checked.boxed(from))) {
      return source;
    }
    if (from.isPrimitive() && type.isPrimitive()) {
      return new Derived.Converted(source, type).follow();
    }
    Checked checked = new Checked(source, type);
    // The value of an explicit future goes straight into an order, whose invoker checks it.
    if (!source.output().inBox) {
      append(checked);
    }
    return checked;
  }

  @Override
  public @Nullable Unready read(Data<?> box) {
    // A box can also be reached through a static field, from an order that did not make it.
    return Boxes.content(box) instanceof Pending pending
            && pending.output().attempt() == running.attempt
        ? pending
        : null;
  }

  /** Takes along the orders that only feed this one: their failures become its own. */
  @Override
  public void detach(Unready unready) {
    Futures futures = running.futures();
    futures.makeRoom();
    ((Pending) unready).output().inBox = true;
    Deque<Pending> todo = new ArrayDeque<>(4);
    for (Pending view = (Pending) unready; view != null; view = view.source()) {
      todo.push(view);
    }
    while (!todo.isEmpty()) {
      Pending next = todo.pop();
      // Changes to the caller's own objects must still take their turn.
      if (next.backlog == this && !(next instanceof LocalOrder made && made.settlesInTurn())) {
        remove(next);
        futures.add(next);
        if (next instanceof LocalOrder order) {
          pushUnnamed(order.inputs, todo);
          holdFilesFor(order);
        }
      }
    }
  }

  /** The method must not go on to change the files that an order reads, whatever becomes of it. */
  private void holdFilesFor(LocalOrder order) {
    FileArguments files = order.fileArguments;
    if (files != null && !files.lent.isEmpty()) {
      Output ended = new Standalone(running.attempt, void.class);
      order.whenBound(() -> ended.bind(null));
      append(ended);
    }
  }

  private static void pushUnnamed(@Nullable Object[] inputs, Deque<Pending> todo) {
    for (Object input : inputs) {
      Pending view = input instanceof Pending pending ? pending : null;
      for (; view != null && !view.named; view = view.source()) {
        todo.push(view);
      }
    }
  }

  @Override
  public void name(Unready unready) {
    ((Pending) unready).named = true;
  }

  /**
   * The order's outputs must not show before all that it made has succeeded, so the rest settles.
   */
  @Override
  public boolean forward(Unready unready) {
    if (mapping != null) {
      return mapping.takeOver(this, (Pending) unready);
    }
    if (!isBody
        || !(unready instanceof LocalOrder order)
        || order != last()
        || running.futures != null
        || running.restores
        || running.procedure().isCached
        || order.restores
        || running.files != null
        || running.procedure().outs.length > 0
        || !(order.current() instanceof Pending)) {
      return false;
    }
    for (Pending next = first(); next != null && next != order; next = first()) {
      settleFirst(next);
    }
    remove(order);
    running.forwardedTo = order;
    return true;
  }
}
