package dev.behest.client.spill;

import java.io.IOError;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The part of the heap that large values share. Thread safe.
 *
 * <p>It refers to values weakly, so one that is no longer needed is collected rather than spilled.
 * The thread that goes over the budget does the spilling, which holds a producer back to the speed
 * of the disk and gives a full disk somebody to fail. A cache's eviction listener would do neither.
 *
 * <p>A value's lock may be held when this one is taken, and never the other way round.
 */
public final class Budget {
  public static final Budget PROCESS =
      new Budget(
          Runtime.getRuntime().maxMemory() / 4, Path.of(System.getProperty("java.io.tmpdir")));

  /** What is remembered of a value, so that its size is still known once it has been collected. */
  static final class Share extends WeakReference<LargeValue> {
    private final int size;

    private Share(LargeValue value, ReferenceQueue<LargeValue> collected) {
      super(value, collected);
      size = value.size();
    }
  }

  private final long limit;
  private final ReferenceQueue<LargeValue> collected = new ReferenceQueue<>();

  // The rest is guarded by this.
  private final SequencedSet<Share> leastRecentFirst = new LinkedHashSet<>();

  @SuppressWarnings("UndefinedEquals") // An array is a key by identity.
  private final Map<byte[], Share> byArray = new WeakHashMap<>();

  private long used;
  private Path directory;
  private @Nullable SpillFile file;

  Budget(long limit, Path directory) {
    this.limit = limit;
    this.directory = directory;
  }

  /** Has no effect once something has been spilled. The directory is made when it is needed. */
  public synchronized void spillTo(Path directory) {
    this.directory = directory;
  }

  /**
   * Counts the array, which nobody may change. The same array twice is one value.
   *
   * @throws IOError if room has to be made and the disk has none
   */
  public LargeValue hold(byte[] bytes) {
    LargeValue value = valueOf(bytes);
    try {
      var _ = value.bytes();
    } finally {
      Reference.reachabilityFence(bytes);
    }
    return value;
  }

  private synchronized LargeValue valueOf(byte[] bytes) {
    Share share = byArray.get(bytes);
    LargeValue value = share == null ? null : share.get();
    if (value == null) {
      value = new LargeValue(this, bytes);
      byArray.put(bytes, value.share);
    }
    return value;
  }

  Share newShare(LargeValue value) {
    return new Share(value, collected);
  }

  /** Counts the value, if it is not counted, as the most recently used. */
  synchronized void count(Share share, byte[] bytes) {
    if (!leastRecentFirst.contains(share)) {
      used += share.size;
      byArray.put(bytes, share);
    }
    leastRecentFirst.addLast(share);
  }

  synchronized void uncount(Share share) {
    if (leastRecentFirst.remove(share)) {
      used -= share.size;
    }
  }

  /** The latest value stays whatever its size, as it is about to be used. */
  void makeRoom() {
    spillDownTo(limit, 1);
  }

  /** Leaves in memory what the disk has no room for. */
  public void spillAll() {
    try {
      spillDownTo(0, 0);
    } catch (IOError full) {
      // Nothing is waiting for the memory.
    }
  }

  private void spillDownTo(long bytes, int values) {
    for (LargeValue next = takeVictim(bytes, values);
        next != null;
        next = takeVictim(bytes, values)) {
      next.spill();
    }
  }

  private synchronized @Nullable LargeValue takeVictim(long bytes, int values) {
    for (Reference<?> gone = collected.poll(); gone != null; gone = collected.poll()) {
      uncount((Share) gone);
    }
    LargeValue victim = null;
    while (victim == null && used > bytes && leastRecentFirst.size() > values) {
      Share oldest = leastRecentFirst.getFirst();
      uncount(oldest);
      victim = oldest.get();
    }
    return victim;
  }

  synchronized SpillFile file() throws IOException {
    if (file == null) {
      file = SpillFile.createIn(directory);
    }
    return file;
  }

  synchronized IOError cannotSpill(IOException cause) {
    return new IOError(
        new IOException(
            ("Large values do not fit in memory, and cannot be written to %s (%s). Make room"
                    + " there, set BEHEST_HOME to another disk, or give a larger heap with -J-Xmx.")
                .formatted(directory, cause.getMessage())));
  }

  synchronized IOError cannotRead(IOException cause) {
    return new IOError(
        new IOException(
            "A large value cannot be read back from %s (%s). Check that disk."
                .formatted(directory, cause.getMessage())));
  }
}
