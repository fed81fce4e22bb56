package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.code.JobLoader;
import dev.behest.client.recording.Call;
import dev.behest.client.recording.Lineage;
import dev.behest.client.recording.Meter;
import dev.behest.client.recording.Moment;
import dev.behest.client.recording.Recorder;
import dev.behest.client.recording.Stopwatch;
import dev.behest.hook.Index;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.trace.Edge;
import dev.behest.protocol.trace.Effort;
import dev.behest.protocol.trace.Mark;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the {@link Recorder} what orders do. Untimed ones never come here. */
final class Timing {
  private Timing() {}

  /** Times an order that a timed one has just made, unless its procedure has had its share. */
  static void made(LocalOrder order, Meter meter, @Nullable Moment earliest) {
    Job job = order.job();
    if (meter.watch() == order.watch && order.procedure().gauge.admits(job.recorder)) {
      Moment now = meter.moment();
      order.call = new Call(earliest != null ? earliest : now, now.nanoTime());
      order.mustTravel |= !job.plannedAway.isEmpty() && job.plannedAway.contains(order.id());
    }
  }

  /** The order has all its inputs. */
  static void fed(Call call, @Nullable Object[] inputs) {
    for (Object input : inputs) {
      if (!(input instanceof Pending pending)) {
        call.takes(null, Edges.of(input, null));
      } else if (pending.isBound()) {
        Lineage lineage = pending.output().lineage;
        call.takes(lineage, Edges.of(pending.output().binding(), lineage));
      }
    }
  }

  /** Runs the order with a stopwatch of its own. */
  static void run(LocalOrder order, Strand strand) {
    Recorder recorder = order.job().recorder;
    Meter meter = strand.meter;
    Stopwatch outer = meter.watch();
    Stopwatch above = order.watch;
    Stopwatch own = new Stopwatch(recorder, above, order::header);
    long begun = strand.ordersBegun;
    own.start(meter.charge(own, Mark.Use.COMPUTE, strand.lane()));
    if (order.call == null && above != null) {
      order.call = new Call(above.guessMoment(order.isOverlooked, own.started()), own.started());
      order.isAdopted = true;
    }
    order.watch = own;
    order.isTimed = true;
    if (order.depth == 0) {
      own.announce();
    }
    Object binding = Execution.perform(order, strand);
    meter.charge(outer, Mark.Use.COMPUTE, strand.lane());
    own.includeUntimed(strand.ordersBegun - begun - 1);
    strand.ordersBegun = begun;
    Execution.conclude(order, binding);
  }

  /** The order's code has loaded, and is about to run. */
  static void enter(LocalOrder order) {
    requireNonNull(order.watch).timesCalls =
        order.procedure().gauge.expectsLong(order.depth, order.job().recorder);
  }

  /** To be called before an order that has run here is bound. */
  static void ended(LocalOrder order, @Nullable Object binding, @Nullable Output returned) {
    OrderState state =
        order.isAbandoned()
            ? OrderState.CANCELLED
            : binding instanceof Failure ? OrderState.FAILED : OrderState.FINISHED;
    Portions portions = order.portions;
    Effort effort =
        requireNonNull(order.watch)
            .end(
                state,
                returned == null ? null : returned.lineage,
                () -> portions == null ? List.of() : portions.times());
    if (state == OrderState.FINISHED) {
      order.procedure().gauge.took(order.depth, effort.nanos());
    }
    order.effort = effort;
    order.isTimed = false;
    order.watch = order.watch.above;
    returned(order, binding, effort);
  }

  /** To be called before an order that was made here is bound, wherever it ran. */
  static void returned(LocalOrder order, @Nullable Object binding, Effort effort) {
    Stopwatch maker = order.watch;
    if (maker == null) {
      return;
    }
    Call known = order.call;
    boolean isAdopted = known == null || order.isAdopted;
    order.call = null;
    if (!effort.isRecorded()) {
      order.lineage = known == null || isAdopted ? null : known.folded(effort);
      Guess.whenClaimed(order.guess, () -> maker.include(effort));
      return;
    }
    long now = System.nanoTime();
    Call call = known != null ? known : new Call(maker.guessMoment(true, now), now);
    order.lineage = isAdopted ? null : call.recordedAs(order.id());
    List<Edge> outputs = new ArrayList<>();
    Keeping.outputsOf(order, binding).forEach(output -> outputs.addAll(Edges.of(output, null)));
    boolean stay = Staying.isLikely(order, binding);
    Guess.whenClaimed(
        order.guess,
        () -> {
          maker.include(effort);
          call.mark(order.id(), isAdopted ? -1 : order.ordinal, outputs, stay);
          if (isAdopted) {
            maker.adopt(order.id());
          }
        });
  }

  /** The current thread needs the output, and will decode {@code read}. */
  static void awaited(Lineage output, @Nullable Object read) {
    Strand strand = Strand.current();
    if (strand != null) {
      List<Edge> parts = output.producer() == null ? List.of() : Edges.of(read, output);
      strand.meter.await(output, parts, Timing::placeInProgram);
    }
  }

  /** Does something for the order that counts as copying, not as its procedure's work. */
  static <T extends @Nullable Object> T copying(LocalOrder order, Supplier<T> work) {
    Strand strand = order.isTimed ? Strand.current() : null;
    Stopwatch watch = order.watch;
    if (strand == null || watch == null || strand.meter.watch() != watch) {
      return work.get();
    }
    long before = strand.meter.own();
    T result = work.get();
    watch.addCopying(strand.meter.own() - before);
    return result;
  }

  private static String placeInProgram() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .filter(
                        frame -> frame.getDeclaringClass().getClassLoader() instanceof JobLoader)
                    .filter(frame -> !isStub(frame))
                    .findFirst())
        .filter(frame -> frame.getLineNumber() > 0)
        .map(frame -> frame.getFileName() + ":" + frame.getLineNumber())
        .orElse("");
  }

  private static boolean isStub(StackWalker.StackFrame frame) {
    return Index.class.isAssignableFrom(frame.getDeclaringClass());
  }
}
