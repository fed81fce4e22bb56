package dev.behest.client.orders;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a slot's thread on its core for a moment after a short assigned order, for as long as the
 * next one tends to come in that time. A thread that sleeps is often woken on the core of whoever
 * wakes it, and two clients of one machine then take turns on one core.
 */
final class Lingering {
  private static final long NANOS = TimeUnit.MICROSECONDS.toNanos(400);

  /** After a wait in vain, this many chances are let pass. */
  private static final int PENALTY = 16;

  private static final int MOST_CREDIT = 2 * PENALTY;

  private final AtomicInteger count = new AtomicInteger();

  /** Races on it do no harm. It starts low, so that a short job never links the native call. */
  private int credit = -256;

  /** How many slots are idle in all but name. */
  int count() {
    return count.get();
  }

  /** Returns whether there is work now. {@code begun} runs once the slot counts as idle. */
  boolean until(BooleanSupplier hasWork, Runnable begun) {
    if (credit < 0) {
      credit++;
      return false;
    }
    MethodHandle giveWay = Native.YIELD;
    if (giveWay == null) {
      return false;
    }
    count.incrementAndGet();
    try {
      begun.run();
      for (long start = System.nanoTime(); System.nanoTime() - start < NANOS; ) {
        giveWay.invokeExact();
        if (hasWork.getAsBoolean()) {
          credit = Math.min(MOST_CREDIT, credit + 4);
          return true;
        }
      }
      credit -= PENALTY;
      return false;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable e) {
      throw new LinkageError("sched_yield", e);
    } finally {
      count.decrementAndGet();
    }
  }

  /** A virtual thread's own yield does not offer the core to other processes. */
  private static final class Native {
    @SuppressWarnings("restricted")
    static final @Nullable MethodHandle YIELD =
        Linker.nativeLinker()
            .defaultLookup()
            .find("sched_yield")
            .map(call -> Linker.nativeLinker().downcallHandle(call, FunctionDescriptor.ofVoid()))
            .orElse(null);
  }
}
