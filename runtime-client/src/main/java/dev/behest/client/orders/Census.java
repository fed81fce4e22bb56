package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.recording.Stopwatch;
import dev.behest.protocol.Report;
import dev.behest.protocol.trace.Activity;
import dev.behest.protocol.trace.Mark;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** At each of the {@link Watch}'s samples, sends what is running and what has been recorded. */
final class Census {
  /** An order that was expected to be short has proved not to be. */
  private static final long OVERLOOKED_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final int MOST_RESCUED = 64;

  private final Slots slots;
  private final Outside outside;
  private final Collection<Job> jobs;
  private List<Activity> told = List.of();

  /** {@code jobs} is a live view. */
  Census(Slots slots, Outside outside, Collection<Job> jobs) {
    this.slots = slots;
    this.outside = outside;
    this.jobs = jobs;
  }

  void take(long now) {
    List<Activity> running = new ArrayList<>();
    for (Slot slot : slots.all()) {
      Strand strand = slot.holder;
      LocalOrder order = strand == null ? null : strand.order;
      Stopwatch watch = strand == null ? null : strand.meter.watch();
      if (strand != null && order != null && watch != null && !order.isAbandoned()) {
        boolean isFetching = strand.meter.use() == Mark.Use.FETCH;
        running.add(watch.activity(order.job().spec.id(), slot.name, isFetching));
        if (now - watch.started() > OVERLOOKED_NANOS) {
          rescue(watch, slot);
        }
      }
    }
    for (Job job : jobs) {
      Strand main = job.mainStrand;
      Stopwatch watch = main == null || main.hasSlot() ? null : requireNonNull(main.main).watch;
      if (watch != null && watch.progress >= 0) {
        running.add(watch.activity(job.spec.id(), Mark.Stint.CALLER, false));
      }
      job.renewGauges();
      job.sendTrace();
    }
    if (!running.equals(told)) {
      told = running;
      outside.post(() -> new Report.Running(running));
    }
  }

  /** The untimed orders that are waiting under it could be running now, and a plan must know. */
  private static void rescue(Stopwatch watch, Slot slot) {
    if (!watch.timesCalls) {
      watch.timesCalls = true;
      for (LocalOrder order : slot.queue.oldest(MOST_RESCUED, it -> it.watch == watch)) {
        order.isOverlooked = true;
        order.procedure().gauge.forget();
      }
    }
  }
}
