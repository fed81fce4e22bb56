package dev.behest.client.devices;

import dev.behest.client.devices.Device.Bay;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Lends out a device's bays. There are several, so one order's transfers overlap another's kernel.
 */
final class Station {
  static final int BAYS = 4;

  /** A bay that nobody has used for about this long gives its memory back. */
  private static final long IDLE_SECONDS = 10;

  private final Device device;
  private final Semaphore vacancies = new Semaphore(BAYS, true);
  private final AtomicInteger users = new AtomicInteger();

  // Guarded by this. The bay that was used last is first, as it has the likeliest constants.
  private final Deque<Bay> idle = new ArrayDeque<>();
  private int idleSinceSweep;
  private boolean isSweepDue;
  private boolean isClosed;

  Station(Device device) {
    this.device = device;
  }

  Device device() {
    return device;
  }

  /** Those that have a bay, or are waiting for one. */
  int users() {
    return users.get();
  }

  /** An interrupt stays pending, as it would over a plain loop. */
  Bay lend() {
    users.incrementAndGet();
    vacancies.acquireUninterruptibly();
    try {
      Bay bay = takeIdle();
      return bay != null ? bay : device.openBay();
    } catch (RuntimeException | Error e) {
      leave();
      throw e;
    }
  }

  private synchronized @Nullable Bay takeIdle() {
    if (isClosed) {
      throw new DeviceException("the client is closing");
    }
    Bay bay = idle.pollFirst();
    idleSinceSweep = Math.min(idleSinceSweep, idle.size());
    return bay;
  }

  void takeBack(Bay bay, boolean isSound) {
    try {
      if (isSound) {
        bay.clear();
        keep(bay);
      } else {
        bay.close();
      }
    } finally {
      leave();
    }
  }

  private void leave() {
    users.decrementAndGet();
    vacancies.release();
  }

  private synchronized void keep(Bay bay) {
    idle.addFirst(bay);
    planSweep();
  }

  private void planSweep() {
    if (!isSweepDue && !idle.isEmpty()) {
      isSweepDue = true;
      idleSinceSweep = idle.size();
      CompletableFuture.delayedExecutor(IDLE_SECONDS, TimeUnit.SECONDS).execute(this::sweep);
    }
  }

  private synchronized void sweep() {
    for (; idleSinceSweep > 0 && !idle.isEmpty(); idleSinceSweep--) {
      idle.removeLast().close();
    }
    isSweepDue = false;
    planSweep();
  }

  /** Waits for the bays that are out: a process that exits inside a driver may crash. */
  void close() {
    synchronized (this) {
      isClosed = true;
    }
    vacancies.acquireUninterruptibly(BAYS);
    synchronized (this) {
      while (!idle.isEmpty()) {
        idle.removeLast().close();
      }
      device.close();
    }
    vacancies.release(BAYS);
  }

  synchronized boolean isClosed() {
    return isClosed;
  }
}
