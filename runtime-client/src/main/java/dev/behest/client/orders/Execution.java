package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.Data;
import dev.behest.client.values.Opened;
import dev.behest.hook.Boxes;
import dev.behest.hook.Unready;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.trace.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Runs a claimed order on the current thread, and binds its outputs. */
final class Execution {
  private static final long BYSTANDER_NANOS = TimeUnit.SECONDS.toNanos(3);

  private Execution() {}

  static void run(LocalOrder order, Strand strand) {
    if (order.call != null
        || order.isOverlooked
        || order.watch != strand.meter.watch()
        || (order.watch == null && order.job().isRecorded)) {
      Timing.run(order, strand);
    } else {
      conclude(order, perform(order, strand));
    }
  }

  /** Returns what to bind it to, unless it has returned an unready value. */
  static @Nullable Object perform(LocalOrder order, Strand strand) {
    LocalOrder outer = strand.order;
    strand.flushConsole();
    strand.order = order;
    strand.nesting++;
    strand.ordersBegun++;
    strand.awaitTurn(order.job());
    Object binding;
    try {
      binding = executeAndKeep(order, strand);
    } catch (Throwable thrown) {
      if (thrown instanceof OutOfMemoryError
          && isReplaceable(order)
          && !order.isAbandoned()
          && order.isNeeded()) {
        outOfMemory(order, thrown);
      }
      // Of all the orders that an exception passes through, only the first is recorded.
      Failure passing =
          strand.lastRaised != null && strand.lastRaised.isOf(thrown) ? strand.lastRaised : null;
      if (passing == null && order.attempt.confirmed.isDone()) {
        Notes.record(order, 0);
      }
      order.forwardedTo = null;
      binding =
          (passing != null && passing.isFull() ? passing : Failure.of(thrown)).calledAt(order.site);
    }
    order.release();
    strand.flushConsole();
    strand.order = outer;
    strand.nesting--;
    return binding;
  }

  static void conclude(LocalOrder order, @Nullable Object binding) {
    Output next = order.forwardedTo;
    if (next == null) {
      if (order.isTimed) {
        Timing.ended(order, binding, null);
      }
      Notes.end(order, binding);
      order.bind(binding);
    } else {
      order.follow(next);
    }
  }

  /** The order is about to end this JVM, and no other should be blamed for that. */
  static void crash(LocalOrder order, String how) {
    if (isReplaceable(order)) {
      Keeping.crash(order, how);
      order.job().outside.depart();
    }
  }

  /** Any of this process's threads may have been hit too, so it has to be replaced. */
  private static void outOfMemory(LocalOrder order, Throwable thrown) {
    try {
      // If the heap is full even without this order, another has filled it and should fail first.
      Runtime jvm = Runtime.getRuntime();
      jvm.gc();
      if (jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 2) {
        long start = System.nanoTime();
        while (System.nanoTime() - start < BYSTANDER_NANOS) {
          LockSupport.parkNanos(BYSTANDER_NANOS);
        }
      }
      // Among others it may still be innocent. Left unnamed, it is rerun alone before it can fail.
      if (order.assigned == null
          || order.job().slots.all().stream().filter(slot -> slot.holder != null).count() == 1) {
        crash(order, "It uses up the heap (" + thrown.getMessage() + ").");
      }
    } finally {
      order.job().outside.outOfMemory();
    }
  }

  private static boolean isReplaceable(LocalOrder order) {
    return !order.job().attached;
  }

  private static @Nullable Object executeAndKeep(LocalOrder order, Strand strand) throws Throwable {
    order.throwIfAbandoned();
    @Nullable Object[] inputs = order.takeInputs();
    order.runningInputs = inputs;
    // This may wait for the job's code, which says nothing of how fast the client is.
    LinkedProcedure called = order.called();
    long start = Keeping.mayKeep(order) || order.depth == 0 ? System.nanoTime() : 0;
    Object result;
    try {
      result =
          called != null && called.isCached && !(order.depth == 0 && called.declared().namesFiles())
              ? executeCached(order, called, strand)
              : execute(order, strand);
    } finally {
      if (order.portions != null) {
        order.portions.end(start != 0 ? start : order.firstSeen);
      }
    }
    if (order.assigned != null && order.depth > 0) {
      order.staying = Staying.of(order, result);
    }
    // One that was not timed may still have been seen to run long.
    if ((start != 0 || order.firstSeen != 0) && order.depth > 0 && order.forwardedTo == null) {
      long nanos =
          System.nanoTime()
              - (order.openedAt != 0 ? order.openedAt : start != 0 ? start : order.firstSeen);
      Finishing.reportTime(order, nanos);
      Keeping.consider(order, inputs, result, nanos);
    }
    return result;
  }

  private static @Nullable Object executeCached(
      LocalOrder order, LinkedProcedure procedure, Strand strand) throws Throwable {
    Job job = order.job();
    DataId key = job.fingerprints.acrossJobs(order, procedure);
    List<Payload> cached = job.outside.readCache(job.spec.id(), key);
    if (cached != null) {
      Past.Reused reused = Past.Reused.of(cached);
      order.otherOutputs = reused.otherOutputs();
      order.procedure().ran.increment();
      job.recorder.count(new Mark.Hits(1, 0, 0, 0));
      return reused.binding();
    }
    Object result = execute(order, strand);
    job.outside.writeCache(
        job.spec.id(), key, Keeping.payloadsOf(Keeping.outputsOf(order, result), job));
    return result;
  }

  private static @Nullable Object execute(LocalOrder order, Strand strand) throws Throwable {
    if (order.hasPast) {
      order.past = new Past(order);
    }
    if (order.assigned != null && order.procedure().timeoutSeconds > 0) {
      order.attempt.limit(order.procedure(), failure -> order.bind(Failure.of(failure)));
    }
    if (order.guess != null && order.guess.order == order) {
      order.guess.begin();
    }
    Job job = order.job();
    LinkedProcedure procedure = order.procedure();
    if (job.spec.trace()) {
      Notes.record(order, 0);
    }
    if (order.isTimed) {
      Timing.enter(order);
    }
    if (strand.nesting == 1) {
      Thread.currentThread().setContextClassLoader(job.code().loader());
    }
    @Nullable Object[] arguments = order.runningInputs;
    Opened opened =
        Arguments.areImmutable(arguments)
            ? null
            : Timing.copying(order, () -> Inputs.open(order, order.runningInputs));
    if (opened != null) {
      arguments = opened.values();
      order.opened = opened;
    }
    List<@Nullable Object> written = List.of();
    try {
      Object result = invoke(procedure, arguments, opened);
      if (order.futures != null) {
        order.futures.settle();
      }
      OrderFiles files = order.files;
      if (files != null) {
        files.stage.check();
      }
      if (!order.restores && procedure.outs.length > 0) {
        order.otherOutputs = boxContents(order, arguments);
      }
      written = procedure.fileOuts.length == 0 ? written : order.files().written();
      return freeze(result, order, "the result of ", procedure.name);
    } catch (Exception thrown) {
      OrderFiles files = order.files;
      throw files == null ? thrown : files.inCallersWords(thrown);
    } finally {
      procedure.ran.increment();
      if (order.restores && opened != null) {
        order.otherOutputs = List.of(OrderFiles.freeze(order, opened::changes));
      }
      if (!written.isEmpty()) {
        written.addAll(0, order.otherOutputs);
        order.otherOutputs = written;
      }
    }
  }

  private static @Nullable Object freeze(
      @Nullable Object value, LocalOrder order, String what, String whose) {
    if (Encoded.isShared(value)
        && (order.files == null || !requireNonNull(order.files).stage.renames())) {
      return value;
    }
    return Timing.copying(
        order,
        () ->
            OrderFiles.freeze(
                order, naming -> order.job().codec().encode(value, what + whose, naming)));
  }

  private static @Nullable Object invoke(
      LinkedProcedure procedure, @Nullable Object[] arguments, @Nullable Opened opened)
      throws Throwable {
    Object result;
    try {
      result = procedure.procedure.invoker().invoke(arguments);
    } catch (Exception thrown) {
      procedure.requireUnwritten(opened, thrown);
      throw thrown;
    }
    procedure.requireUnwritten(opened, null);
    return result;
  }

  private static List<@Nullable Object> boxContents(
      LocalOrder order, @Nullable Object[] arguments) {
    LinkedProcedure procedure = order.procedure();
    List<@Nullable Object> contents = new ArrayList<>();
    for (int index : procedure.outs) {
      Object content = Boxes.content((Data<?>) requireNonNull(arguments[index]));
      Object value = content instanceof Unready unready ? unready.await() : content;
      contents.add(freeze(value, order, "", procedure.parameterNames.get(index)));
    }
    return contents;
  }
}
