package dev.behest.client.devices;

import static java.util.Objects.requireNonNull;

import dev.behest.client.devices.Caller.Progress;
import dev.behest.client.devices.Stay.Call;
import dev.behest.client.devices.Workshop.Built;
import dev.behest.hook.Loop;
import dev.behest.hook.Reduction;
import dev.behest.protocol.DeviceChoice;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one order's P portions where its job's choice says, always with Java's outcome. */
public final class Dispatcher {
  private final Function<Loop, Portion> portions;
  private final DeviceChoice choice;
  private final Caller caller;
  private final LongSupplier clock;
  private final Ledger ledger;
  private @Nullable String holder;
  private @Nullable Stay stay;
  private long asked;

  Dispatcher(
      Function<Loop, Portion> portions, DeviceChoice choice, Caller caller, LongSupplier clock) {
    this.portions = portions;
    this.choice = choice;
    this.caller = caller;
    this.clock = clock;
    this.ledger = new Ledger(caller);
  }

  public Ledger ledger() {
    return ledger;
  }

  /** As {@link dev.behest.hook.Host#hold}. */
  public void hold(String method) {
    holder = holder == null ? method : holder;
  }

  /** As {@link dev.behest.hook.Host#release}. */
  public void release(String method) {
    if (method.equals(holder)) {
      holder = null;
      settle();
    }
  }

  /**
   * Returns what the loop's terms combine to.
   *
   * @throws RuntimeException if the choice is {@code OPENCL} and no device can run the portion
   */
  public long run(Loop loop) {
    asked = clock.getAsLong();
    Call call = new Call(portions.apply(loop), loop, 0);
    Built built = kernelsOf(call.portion());
    if (stay != null && !mayJoin(stay, call, built)) {
      // Even a light portion is worth a kernel if it comes between heavy ones.
      if (built == null) {
        call.portion().buildInBackground();
      }
      settle();
    }
    Station station = built == null ? null : stay != null ? stay.station() : choose(call, built);
    return built == null || station == null ? startInJava(call) : onDevice(call, built, station);
  }

  private @Nullable Built kernelsOf(Portion portion) {
    if (choice != DeviceChoice.OPENCL) {
      return choice == DeviceChoice.AUTO ? portion.offered() : null;
    }
    try {
      return portion.demand();
    } catch (DeviceException e) {
      throw refusal(e);
    }
  }

  private static boolean mayJoin(Stay stay, Call call, @Nullable Built built) {
    return built != null
        && built.stations().contains(stay.station())
        && !built.links().mayInitialize()
        && !call.portion().timings.hasFailedOn(stay.station(), call.loop().size());
  }

  private @Nullable Station choose(Call call, Built built) {
    return choice == DeviceChoice.OPENCL
        ? built.leastBusy()
        : call.portion().timings.choose(call.loop().size(), built.stations(), lightNanos());
  }

  private long lightNanos() {
    return holder == null ? Timings.LIGHT_NANOS : Timings.LIGHT_NANOS_IN_SERIES;
  }

  private long startInJava(Call call) {
    Portion portion = call.portion();
    Loop loop = call.loop();
    long n = loop.size();
    boolean learns = choice == DeviceChoice.AUTO && !portion.staysInJava();
    long start = clock.getAsLong();
    Relief relief = learns && portion.timings.mayBeLong(n) ? new Relief(call, start) : null;
    Progress progress = caller.runInJava(loop, 0, relief);
    long end = clock.getAsLong();
    ledger.add(portion, null, 1, start, end);
    if (learns) {
      learn(portion, n, progress.upTo(), end - start);
    }
    if (progress.upTo() == n) {
      return progress.result();
    }
    Built built = requireNonNull(portion.offered());
    Station station = requireNonNull(requireNonNull(relief).taker.get());
    // A sum of doubles has one shape, so it starts again. It has written nothing.
    if (loop.reduction() == Reduction.SUM_DOUBLE) {
      return onDevice(call, built, station);
    }
    long rest = onDevice(new Call(portion, loop, progress.upTo()), built, station);
    return loop.reduction().combine(new long[] {progress.result(), rest}, 2);
  }

  private void learn(Portion portion, long n, long done, long nanos) {
    if (portion.offered() != null || nanos >= lightNanos()) {
      portion.timings.ranInJava(n, done, nanos);
    }
    if (portion.timings.provesHeavy(n, done < n ? Timings.HEAVY_NANOS : nanos, lightNanos())) {
      portion.buildInBackground();
    }
  }

  private long onDevice(Call call, Built built, Station station) {
    Inputs inputs = built.links().inputsOf(call.loop(), call.from(), caller::isConstant);
    Stay now = stay != null ? stay : new Stay(station, clock, asked, choice == DeviceChoice.AUTO);
    return conclude(now, () -> now.run(call, built, inputs, holder != null));
  }

  private void settle() {
    Stay now = stay;
    if (now != null) {
      conclude(now, now::end);
    }
  }

  private long conclude(Stay now, Supplier<OptionalLong> step) {
    stay = null;
    OptionalLong result = OptionalLong.empty();
    try {
      result = step.get();
    } catch (DeviceException e) {
      if (choice == DeviceChoice.OPENCL) {
        replay(now, now.calls().subList(0, now.calls().size() - 1));
        throw refusal(e);
      }
      Call last = now.calls().getLast();
      now.calls()
          .forEach(call -> call.portion().timings.failedOn(now.station(), call.loop().size()));
      last.portion().noteFailure(e);
    }
    if (result.isEmpty()) {
      return replay(now, now.calls());
    } else if (now.isOpen()) {
      stay = now;
    } else {
      now.account(ledger);
    }
    return result.getAsLong();
  }

  /** Returns the last call's result. */
  private long replay(Stay failed, List<Call> calls) {
    long result = 0;
    for (Call call : calls) {
      long start = clock.getAsLong();
      try {
        result = caller.runInJava(call.loop(), call.from(), null).result();
      } catch (Throwable thrown) {
        Throwable trace = failed.traceOf(call.portion());
        if (trace != null) {
          caller.retrace(thrown, trace);
        }
        throw thrown;
      }
      ledger.add(call.portion(), null, 1, start, clock.getAsLong());
    }
    return result;
  }

  private static DeviceException refusal(DeviceException cause) {
    return new DeviceException(
        "A P portion cannot run with --device opencl: " + cause.getMessage(), cause);
  }

  /** Watches a call in Java, and stops it once a device would finish it much sooner. */
  private final class Relief implements LongPredicate {
    final AtomicReference<@Nullable Station> taker = new AtomicReference<>();
    private final Call call;
    private final long start;

    Relief(Call call, long start) {
      this.call = call;
      this.start = start;
    }

    @Override
    public boolean test(long done) {
      Portion portion = call.portion();
      long nanos = clock.getAsLong() - start;
      long n = call.loop().size();
      if (nanos >= Timings.HEAVY_NANOS) {
        portion.buildInBackground();
      }
      Built built = portion.offered();
      if (built == null
          || nanos < Timings.LIGHT_NANOS
          || (call.loop().reduction() == Reduction.SUM_DOUBLE
              && !built.kernel().written().isEmpty())) {
        return false;
      }
      Station station =
          portion.timings.relief(n, built.stations(), (double) nanos / done * (n - done));
      if (station != null) {
        taker.set(station);
      }
      return station != null;
    }
  }
}
