package dev.behest.client.orders;

import dev.behest.hook.Checkpoints;
import dev.behest.protocol.Command;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Looks in on the slots from a platform thread, so that running orders need do no bookkeeping. It
 * shares work out, records orders that run long, and stops cancelled ones. It sleeps when idle.
 */
final class Watch {
  private static final long SHARE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);
  private static final long SAMPLE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

  /** How long a cancelled order may ignore being interrupted. */
  private static final long STUCK_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final long REST_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final Slots slots;
  private final Outside outside;
  private final Collection<Attempt> attempts;
  private final Followers followers;
  private final Census census;
  private final Runnable onStuck;
  private final Sharing sharing;
  private final Thread thread;
  private Map<Strand, Long> abandonedSince = Map.of();
  private boolean isArmed;
  private Set<Job> wereRunning = Set.of();

  /** Whether to ask the server for an order that is needed, to run beside the guesses. */
  volatile boolean wantsNeededOrder;

  private volatile boolean asleep;
  private volatile boolean wasWoken;
  private volatile boolean stopped;

  Watch(
      Slots slots,
      Outside outside,
      Collection<Attempt> attempts,
      Followers followers,
      Census census,
      Runnable onStuck) {
    this.followers = followers;
    this.census = census;
    this.slots = slots;
    this.outside = outside;
    this.attempts = attempts;
    this.onStuck = onStuck;
    this.sharing = new Sharing(slots);
    this.thread = Thread.ofPlatform().name("behest-watch").daemon().unstarted(this::watch);
  }

  void start() {
    thread.start();
  }

  /** To be called after an attempt has been added. */
  void wake() {
    if (asleep && !wasWoken) {
      wasWoken = true;
      LockSupport.unpark(thread);
    }
  }

  void share(Command.Share share) {
    sharing.ask(share);
    if (sharing.isAsked()) {
      LockSupport.unpark(thread);
    }
  }

  /** It goes on until the cancelled orders have let go of their slots. */
  void stop() {
    stopped = true;
    LockSupport.unpark(thread);
  }

  private void watch() {
    long lastSample = System.nanoTime();
    long lastLook = lastSample;
    while (!stopped || isBusy()) {
      long now = System.nanoTime();
      try {
        if (now - lastLook >= SHARE_NANOS) {
          lastLook = now;
          sharing.look();
        }
        if (now - lastSample >= SAMPLE_NANOS) {
          lastSample = now;
          sample(now);
          sleepWhileIdle();
        }
      } catch (OutOfMemoryError e) {
        // The order that has filled the heap fails for it, and the others still need watching.
      }
      LockSupport.parkNanos(sharing.isAsked() ? SHARE_NANOS : SAMPLE_NANOS);
    }
    armCheckpoints(false);
  }

  private void sleepWhileIdle() {
    asleep = true;
    long start = System.nanoTime();
    boolean hasRested = false;
    while (!stopped && !isBusy() && !isArmed && !wasWoken) {
      // The last order may have ended since the sample.
      census.take(System.nanoTime());
      long left = REST_NANOS - (System.nanoTime() - start);
      if (hasRested) {
        LockSupport.park();
      } else if (left > 0) {
        LockSupport.parkNanos(left);
      } else {
        hasRested = true;
        outside.rest();
      }
    }
    wasWoken = false;
    asleep = false;
  }

  private boolean isBusy() {
    return !attempts.isEmpty() || slots.idleCount() < slots.count();
  }

  private void sample(long now) {
    attempts.forEach(attempt -> attempt.failIfLate(now));
    followers.forgetLeaders();
    Map<Strand, Long> stillAbandoned = new HashMap<>();
    for (Slot slot : slots.all()) {
      Strand strand = slot.holder;
      LocalOrder order = strand == null ? null : strand.order;
      if (strand != null && strand.interruptIfAbandoned()) {
        stillAbandoned.put(strand, abandonedSince.getOrDefault(strand, now));
      } else if (order != null) {
        Notes.sample(order, now);
      }
    }
    abandonedSince = stillAbandoned;
    armCheckpoints(stillAbandoned.values().stream().anyMatch(since -> since != now));
    // A dropped guess is not worth the other orders that a new process would cost.
    if (stillAbandoned.entrySet().stream()
        .anyMatch(
            entry ->
                now - entry.getValue() > STUCK_NANOS
                    && (!entry.getKey().isGuessing() || attempts.isEmpty()))) {
      onStuck.run();
    }
    slots.turns.sample(attempts, slots.all());
    census.take(now);
    // A guess may never end, and nor may an order that is stuck or another job's.
    Set<Job> running = slots.jobsRunning();
    Set<Job> before = wereRunning;
    boolean lent =
        slots.lend(
            order ->
                order.isNeeded()
                    && !running.contains(order.job())
                    && !before.contains(order.job()));
    wantsNeededOrder =
        running.isEmpty()
            && before.isEmpty()
            && slots.idleCount() == 0
            && slots.isAnyHeldInVain()
            && !lent;
    wereRunning = running;
    outside.nudge();
  }

  private void armCheckpoints(boolean arm) {
    if (arm && !isArmed) {
      Checkpoints.arm();
    } else if (isArmed && !arm) {
      Checkpoints.disarm();
    }
    isArmed = arm;
  }
}
