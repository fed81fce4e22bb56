package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.devices.Caller;
import dev.behest.client.devices.Dispatcher;
import dev.behest.hook.Loop;
import dev.behest.protocol.PortionTime;
import dev.behest.protocol.Report;
import java.util.List;
import java.util.Set;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The P portions of one running order. */
final class Portions implements Caller {
  final Dispatcher dispatcher;

  private final LocalOrder order;
  private @Nullable Set<Object> constants;
  private long start;
  private long end;

  Portions(LocalOrder order) {
    this.order = order;
    Job job = order.job();
    LinkedProcedure called = order.called();
    dispatcher =
        job.devices.dispatcher(job.spec.device(), called != null && called.allowsFastMath, this);
  }

  @Override
  public Progress runInJava(Loop loop, long from, @Nullable LongPredicate isEnough) {
    Strand strand = requireNonNull(Strand.current());
    strand.flushConsole();
    Portion portion = new Portion(order, loop, from, isEnough);
    portion.run(strand);
    // From here, since a trace ends at the first frame of a portion.
    portion.settle();
    return portion.progress();
  }

  @Override
  public boolean isConstant(Object array) {
    if (constants == null) {
      constants = order.opened == null ? Set.of() : order.opened.constantObjects();
    }
    return constants.contains(array);
  }

  @Override
  public void retrace(Throwable thrown, Throwable call) {
    StackTraces.moveTo(thrown, call);
  }

  /** To be called as the order ends. {@code start} is 0 if nobody has timed it. */
  void end(long start) {
    this.start = start;
    end = System.nanoTime();
    constants = null;
    if (order.assigned != null) {
      report();
    }
    Job job = order.job();
    LinkedProcedure procedure = order.procedure();
    if (!procedure.suitsDevices
        && order.depth > 0
        && dispatcher.ledger().suitsDevices(start, end)) {
      procedure.suitsDevices = true;
      job.outside.post(() -> new Report.SuitsDevices(job.spec.id(), procedure.procedure.key()));
    }
  }

  @Override
  public void spent(@Nullable String device, boolean hasKernel, long begin, long end) {
    requireNonNull(Strand.current()).meter.ranPortion(device, hasKernel, begin, end);
  }

  /** For an order that has ended. */
  List<PortionTime> times() {
    return dispatcher.ledger().times(start, end);
  }

  /** For an order that the server has a record of, ahead of the report of its end. */
  void report() {
    order.job().outside.post(() -> new Report.Spent(order.attempt.epoch, order.id(), times()));
  }
}
