package dev.behest.client.devices;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The host memory that a bay's transfers go through. Pinning is slow, so it pins only as much as an
 * earlier use has needed, and makes up the rest with ordinary memory.
 */
final class Staging {
  private static final long MOST_PINNED = 1 << 30;

  private final LongFunction<Pinned> pin;
  private @Nullable Pinned pinned;
  private MemorySegment pinnedBytes = MemorySegment.NULL;
  private @Nullable Arena overflow;
  private long taken;
  private long mostTaken;

  Staging(LongFunction<Pinned> pin) {
    this.pin = pin;
  }

  /** The memory lasts until {@link #clear}, and may hold anything. */
  @SuppressWarnings("MustBeClosedChecker") // By clear.
  MemorySegment take(long size) {
    if (taken == 0 && Math.min(mostTaken, MOST_PINNED) > pinnedBytes.byteSize()) {
      unpin();
      pinned = pin.apply(Math.min(mostTaken + mostTaken / 8, MOST_PINNED));
      pinnedBytes = pinned.bytes();
    }
    long start = taken;
    taken += Math.ceilDiv(size, Stowage.LINE) * Stowage.LINE;
    if (taken <= pinnedBytes.byteSize()) {
      return pinnedBytes.asSlice(start, size);
    }
    overflow = overflow == null ? Arena.ofShared() : overflow;
    return overflow.allocate(size, Long.BYTES);
  }

  /** No transfer may be under way. */
  void clear() {
    mostTaken = Math.max(mostTaken, taken);
    taken = 0;
    if (overflow != null) {
      overflow.close();
      overflow = null;
    }
  }

  void close() {
    clear();
    unpin();
  }

  private void unpin() {
    Pinned old = pinned;
    pinned = null;
    pinnedBytes = MemorySegment.NULL;
    if (old != null) {
      old.close();
    }
  }
}
