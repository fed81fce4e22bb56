package dev.behest.client.devices;

import dev.behest.client.devices.Device.Bay;
import dev.behest.client.devices.Workshop.Built;
import dev.behest.codegen.kernel.Kernel.Shape;
import dev.behest.hook.Loop;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A series of portions whose arrays stay in one bay. Those with no result are only started, and are
 * waited for now and then.
 *
 * <p>Java's arrays do not change until the stay ends well. So whatever goes wrong, be it an
 * iteration that throws or the device itself, running the whole series in Java gives Java's
 * outcome.
 */
final class Stay {
  /** Bounds the calls that are remembered, and that may have to be run again. */
  static final int MOST_CALLS = 1 << 14;

  private static final int MOST_UNAWAITED = 256;

  /** Cancelling an order has to wait for what it has started. */
  private static final long MOST_UNAWAITED_NANOS = 100_000_000;

  /** What a wait itself may cost, and is not held against the device. */
  private static final long SLACK_NANOS = 500_000;

  /** A call of a portion, of which the iterations from {@code from} on are left to run. */
  record Call(Portion portion, Loop loop, long from) {}

  /** The calls of one portion at one size. */
  private record Kind(Portion portion, long size) {}

  private static final class Share {
    long calls;
    long iterations;
    double javaNanos;
  }

  private final Station station;
  private final LongSupplier clock;
  private final boolean yieldsToJava;
  private final long asked;
  private final List<Call> calls = new ArrayList<>();
  private final Map<Portion, Throwable> firstCalls = new HashMap<>();
  private @Nullable Bay bay;
  private long begun;
  private long ended;
  private double sharers;

  private int awaited;
  private int nextAwait = 1;
  private long lastAwait;
  private double javaNanosSinceAwait;
  private long lastResult;

  /** From here on it is too late to run the series again. */
  private boolean isStoring;

  /**
   * Takes no bay yet.
   *
   * @param asked when the program made the first call
   * @param yieldsToJava whether it should end as soon as it is seen to be the slower way
   */
  Stay(Station station, LongSupplier clock, long asked, boolean yieldsToJava) {
    this.station = station;
    this.clock = clock;
    this.yieldsToJava = yieldsToJava;
    this.asked = asked;
  }

  Station station() {
    return station;
  }

  boolean isOpen() {
    return bay != null;
  }

  List<Call> calls() {
    return calls;
  }

  /** Where the program first called the portion, if it may have gone on from there. */
  @Nullable Throwable traceOf(Portion portion) {
    return firstCalls.get(portion);
  }

  /**
   * Returns the call's result, or nothing if an iteration of any call would throw. That, and a
   * failure, end the stay.
   *
   * @param mayGoOn whether the program will leave the arrays alone until it says otherwise
   */
  OptionalLong run(Call call, Built built, Inputs inputs, boolean mayGoOn) {
    calls.add(call);
    if (mayGoOn) {
      firstCalls.computeIfAbsent(call.portion(), _ -> new Throwable());
    }
    return guarded(
        () -> {
          Bay open = open();
          open.launch(built.on(station), inputs);
          javaNanosSinceAwait +=
              yieldsToJava ? call.portion().timings.nanosInJava(call.loop().size()) : 0;
          // The program may read fields as it goes on.
          if (!mayGoOn
              || built.kernel().writesFields()
              || calls.size() == MOST_CALLS
              || open.isCrowded()
              || station.isClosed()) {
            return finish(open);
          }
          boolean hasResult = built.kernel().shape() == Shape.REDUCTION;
          return hasResult || calls.size() >= nextAwait ? look(open) : OptionalLong.of(0);
        });
  }

  /** As {@link #run}, with no further call. */
  OptionalLong end() {
    return guarded(() -> finish(open()));
  }

  private Bay open() {
    if (bay == null) {
      bay = station.lend();
      begun = lastAwait = clock.getAsLong();
      sharers = Math.min(station.users(), Station.BAYS);
    }
    return bay;
  }

  private OptionalLong look(Bay open) {
    int count = calls.size() - awaited;
    OptionalLong result = await(open);
    long now = clock.getAsLong();
    long nanos = now - lastAwait;
    // The first call has paid for the transfers.
    boolean isSlower = yieldsToJava && awaited > 1 && nanos > 2 * javaNanosSinceAwait + SLACK_NANOS;
    long fitting = MOST_UNAWAITED_NANOS * count / Math.max(1, nanos);
    nextAwait = awaited + Math.clamp(Math.min(fitting, 4L * count), 1, MOST_UNAWAITED);
    lastAwait = now;
    javaNanosSinceAwait = 0;
    return result.isPresent() && isSlower ? finish(open) : result;
  }

  private OptionalLong await(Bay open) {
    if (awaited == calls.size()) {
      return OptionalLong.of(lastResult);
    }
    OptionalLong result = open.await();
    awaited = calls.size();
    lastResult = result.orElse(0);
    if (result.isEmpty()) {
      giveBack(true);
    }
    return result;
  }

  private OptionalLong finish(Bay open) {
    OptionalLong result = await(open);
    if (result.isPresent()) {
      Runnable store = open.unload();
      isStoring = true;
      store.run();
      ended = clock.getAsLong();
      sharers = (sharers + Math.min(station.users(), Station.BAYS)) / 2;
      giveBack(true);
    }
    return result;
  }

  private OptionalLong guarded(Supplier<OptionalLong> step) {
    try {
      return step.get();
    } catch (RuntimeException | OutOfMemoryError e) {
      giveBack(false);
      if (isStoring) {
        throw e;
      }
      throw Workshop.failure(calls.getLast().portion().place(), station.device(), e);
    } catch (Error e) {
      giveBack(false);
      throw e;
    }
  }

  private void giveBack(boolean isSound) {
    Bay open = bay;
    bay = null;
    if (open != null) {
      station.takeBack(open, isSound);
    }
  }

  /** Once it has ended well, divides its time among its portions as Java's time is divided. */
  void account(Ledger ledger) {
    Map<Kind, Share> shares = new LinkedHashMap<>();
    for (Call call : calls) {
      Share share =
          shares.computeIfAbsent(new Kind(call.portion(), call.loop().size()), _ -> new Share());
      share.calls++;
      share.iterations += call.loop().size() - call.from();
    }
    shares.forEach(
        (kind, share) ->
            share.javaNanos =
                share.calls * Math.max(1, kind.portion.timings.nanosInJava(kind.size)));
    double total = shares.values().stream().mapToDouble(share -> share.javaNanos).sum();
    long from = asked;
    for (Map.Entry<Kind, Share> each : shares.entrySet()) {
      Kind kind = each.getKey();
      Share share = each.getValue();
      double part = share.javaNanos / total;
      // Its neighbours in other bays have had their part of the device meanwhile.
      double nanosEach = part * (ended - begun) / sharers / Math.max(1, share.iterations);
      kind.portion.timings.ranOn(station, kind.size, nanosEach, (long) ((ended - begun) / sharers));
      long to = from + (long) (part * (ended - asked));
      ledger.add(kind.portion, station.device().name(), share.calls, from, to);
      from = to;
    }
  }
}
