package dev.behest.client.devices;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * What one portion has cost in Java and on each device, and so where it should run next.
 *
 * <p>Costs are kept per iteration, for each power of two of iterations, since transfers make a
 * device slow at small sizes. A slower side is tried again now and then, so that one unlucky
 * measurement does not decide for good.
 */
final class Timings {
  /** A call that Java finishes sooner than this is not worth a launch, or even recording. */
  static final long LIGHT_NANOS = 500_000;

  /** The same, where arrays can stay on the device from one call to the next. */
  static final long LIGHT_NANOS_IN_SERIES = 20_000;

  /** The time in longer calls that makes a portion worth loading OpenCL and building for. */
  static final long HEAVY_NANOS = 250_000_000;

  /** A call that takes this long in Java is watched, so that a device can take the rest over. */
  static final long LONG_NANOS = 10_000_000;

  /** Fewer iterations would leave most of a device idle, and even one trial could take hours. */
  static final int FEWEST_ITERATIONS = 1024;

  /** Other sides run this many times a side's last cost between trials of it. */
  static final int PATIENCE = 50;

  /** A side's first runs pay for compiling and for memory, so they are repeated soon. */
  private static final int COLD_RUNS = 3;

  private final Size[] sizes = new Size[Long.SIZE + 1];

  Timings() {
    Arrays.setAll(sizes, _ -> new Size());
  }

  /** Of a call with {@code n} iterations, Java has run {@code done}. */
  synchronized void ranInJava(long n, long done, long nanos) {
    size(n).record(size(n).java, (double) nanos / Math.max(done, 1), nanos);
  }

  /** {@code costNanos} is what the whole series of calls took. */
  synchronized void ranOn(Station station, long n, double nanosEach, long costNanos) {
    size(n).record(size(n).sideOf(station), nanosEach, costNanos);
  }

  /** Other sizes may still fit. */
  synchronized void failedOn(Station station, long n) {
    size(n).sideOf(station).hasFailed = true;
  }

  synchronized boolean hasFailedOn(Station station, long n) {
    return size(n).sideOf(station).hasFailed;
  }

  /** Zero if it is unknown, or too little to have been recorded. */
  synchronized double nanosInJava(long n) {
    return size(n).java.nanosEach * n;
  }

  boolean mayBeLong(long n) {
    return n >= FEWEST_ITERATIONS && size(n).mayBeLong;
  }

  /**
   * Counts a call in Java towards {@link #HEAVY_NANOS}. A light call starts its size's count again,
   * or the pauses that befall any portion would add up in the end. It takes no lock.
   */
  boolean provesHeavy(long n, long nanos, long lightNanos) {
    Size size = size(n);
    if (size.mayBeLong != (nanos >= LONG_NANOS)) {
      size.mayBeLong = nanos >= LONG_NANOS;
    }
    if (nanos >= lightNanos && n >= FEWEST_ITERATIONS) {
      return size.streakNanos.addAndGet(nanos) >= HEAVY_NANOS;
    }
    if (size.streakNanos.get() != 0) {
      size.streakNanos.set(0);
    }
    return false;
  }

  /** Decides for one call. Null is Java. */
  synchronized @Nullable Station choose(long n, List<Station> stations, long lightNanos) {
    Size size = size(n);
    double inJava = nanosInJava(n);
    if (n < FEWEST_ITERATIONS || inJava < lightNanos) {
      return null;
    }
    Station best = fasterThan(inJava, n, stations);
    for (Station other : stations) {
      if (other != best && other.users() == 0 && size.claimTrial(size.sideOf(other))) {
        return other;
      }
    }
    return best != null && size.claimTrial(size.java) ? null : best;
  }

  /** Returns the device that should take over a call, if any. Java would need this much longer. */
  synchronized @Nullable Station relief(long n, List<Station> stations, double nanosLeft) {
    Station best = fasterThan(nanosLeft / 2, n, stations);
    if (best != null || nanosLeft < HEAVY_NANOS) {
      return best;
    }
    Size size = size(n);
    return stations.stream()
        .filter(station -> size.sideOf(station).runs == 0 && !size.sideOf(station).hasFailed)
        .filter(station -> station.users() < Station.BAYS)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Station fasterThan(double nanos, long n, List<Station> stations) {
    Station best = null;
    double least = nanos;
    for (Station station : stations) {
      Side side = size(n).sideOf(station);
      double expected = side.nanosEach * n * (station.users() + 1);
      if (side.runs > 0 && !side.hasFailed && expected < least) {
        best = station;
        least = expected;
      }
    }
    return best;
  }

  private Size size(long n) {
    return sizes[Long.numberOfLeadingZeros(n)];
  }

  private static final class Size {
    final AtomicLong streakNanos = new AtomicLong();
    final Side java = new Side();
    final Map<Station, Side> devices = new HashMap<>();
    volatile boolean mayBeLong = true;

    /** The time on all sides together. */
    long clock;

    Side sideOf(Station station) {
      return devices.computeIfAbsent(station, _ -> new Side());
    }

    void record(Side side, double nanosEach, long costNanos) {
      // Noise only ever slows a run, so a faster one is believed at once.
      side.nanosEach =
          side.runs++ == 0 ? nanosEach : Math.min(nanosEach, (side.nanosEach + nanosEach) / 2);
      clock += costNanos;
      side.costNanos = costNanos;
      side.lastRun = clock;
    }

    boolean claimTrial(Side side) {
      long wait = side.costNanos * (side.runs < COLD_RUNS && side != java ? 1 : PATIENCE);
      if (side.hasFailed || clock - side.lastRun < wait) {
        return false;
      }
      side.lastRun = clock;
      side.costNanos = side.runs == 0 ? java.costNanos : side.costNanos;
      return true;
    }
  }

  private static final class Side {
    long runs;
    double nanosEach;
    long costNanos;
    long lastRun;
    boolean hasFailed;
  }
}
