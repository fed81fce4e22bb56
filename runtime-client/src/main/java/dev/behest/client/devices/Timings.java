package dev.behest.client.devices;

import java.util.concurrent.atomic.AtomicLong;

/**
 * What one portion has cost in Java and on its device, and so where it should run next.
 *
 * <p>Costs are kept per iteration, for each power of two of iterations, since transfers make a
 * device slow at small sizes. The slower side is tried again now and then, so that one unlucky
 * measurement does not decide for good.
 */
final class Timings {
  /** A call that Java finishes sooner than this is not worth a launch, or even recording. */
  static final long LIGHT_NANOS = 500_000;

  /** The time in longer calls that makes a portion worth loading OpenCL and building for. */
  static final long HEAVY_NANOS = 250_000_000;

  /** The faster side runs this many times the slower side's cost between trials of that. */
  static final int PATIENCE = 50;

  private final Size[] sizes = new Size[Long.SIZE + 1];

  Timings() {
    for (int i = 0; i < sizes.length; i++) {
      sizes[i] = new Size();
    }
  }

  synchronized void ranInJava(long n, long nanos) {
    size(n).java.ran(n, nanos, size(n).device);
  }

  synchronized void ranOnDevice(long n, long nanos) {
    size(n).device.ran(n, nanos, size(n).java);
  }

  /**
   * Counts a call in Java towards {@link #HEAVY_NANOS}. A light call starts its size's count again,
   * or the pauses that befall any portion would add up in the end. It takes no lock.
   */
  boolean provesHeavy(long n, long nanos) {
    AtomicLong streak = size(n).streakNanos;
    if (nanos >= LIGHT_NANOS) {
      return streak.addAndGet(nanos) >= HEAVY_NANOS;
    }
    if (streak.get() != 0) {
      streak.set(0);
    }
    return false;
  }

  /** Decides for one call, which would find {@code queued} others ahead of it on the device. */
  synchronized boolean choosesDevice(long n, int queued) {
    Side java = size(n).java;
    Side device = size(n).device;
    if (java.nanosEach * n < LIGHT_NANOS) {
      return false; // Or not yet measured at this size.
    }
    if (!device.measured) {
      return queued == 0;
    }
    return device.nanosEach * (queued + 1) < java.nanosEach
        ? !java.claimTrial(n)
        : queued == 0 && device.claimTrial(n);
  }

  private Size size(long n) {
    return sizes[Long.numberOfLeadingZeros(n)];
  }

  private static final class Size {
    final AtomicLong streakNanos = new AtomicLong();
    final Side java = new Side();
    final Side device = new Side();
  }

  private static final class Side {
    boolean measured;
    double nanosEach;

    /** How long the other side has run since this one did. */
    long idleNanos;

    void ran(long n, long nanos, Side other) {
      double latest = (double) nanos / Math.max(n, 1);
      // Noise only ever slows a run, so a faster one is believed at once.
      nanosEach = measured ? Math.min(latest, (nanosEach + latest) / 2) : latest;
      measured = true;
      idleNanos = 0;
      other.idleNanos += nanos;
    }

    boolean claimTrial(long n) {
      boolean due = idleNanos > PATIENCE * nanosEach * n;
      if (due) {
        idleNanos = 0;
      }
      return due;
    }
  }
}
