package dev.behest.client.transfer;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.behest.client.spill.Budget;
import dev.behest.client.spill.LargeValue;
import dev.behest.protocol.DataId;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The large values that a client has fetched or uploaded, by data id. Each has a copy elsewhere.
 * The {@link Budget} decides which are in memory and which on disk.
 */
final class ValueCache {
  /** In memory and on disk together. */
  private static final long MAX_BYTES = 4 * Runtime.getRuntime().maxMemory();

  /** Gives the disk back once the jobs that used it have ended. */
  private static final Duration MAX_IDLE = Duration.ofMinutes(30);

  /** Bounds the number of entries, each of which takes some heap even when it is on disk. */
  private static final int MIN_WEIGHT = 64 << 10;

  /** Built on first use, as many jobs have no large value and it would slow their start. */
  private @Nullable Cache<DataId, LargeValue> cache;

  private final Consumer<DataId> onEviction;

  ValueCache(Consumer<DataId> onEviction) {
    this.onEviction = onEviction;
  }

  /** Orders that miss the same value at once share one download, which may come to nothing. */
  byte @Nullable [] get(DataId id, Supplier<byte @Nullable []> download) {
    // Kept here, since the cache may drop a value as soon as it has it.
    AtomicReference<byte @Nullable []> downloaded = new AtomicReference<>();
    while (true) {
      LargeValue held =
          cache()
              .asMap()
              .computeIfAbsent(
                  id,
                  _ -> {
                    byte[] bytes = download.get();
                    downloaded.set(bytes);
                    return bytes == null ? null : hold(bytes);
                  });
      byte[] bytes = held == null || downloaded.get() != null ? downloaded.get() : held.bytes();
      if (held == null || bytes != null) {
        return bytes;
      }
      cache().asMap().remove(id, held);
    }
  }

  /** Does not wait for a download. */
  byte @Nullable [] find(DataId id) {
    LargeValue held = cache().getIfPresent(id);
    return held == null ? null : held.bytes();
  }

  void put(DataId id, byte[] value) {
    cache().put(id, hold(value));
  }

  void remove(DataId id) {
    cache().invalidate(id);
  }

  private static LargeValue hold(byte[] bytes) {
    LargeValue held = Budget.PROCESS.hold(bytes);
    held.markReplaceable();
    return held;
  }

  private synchronized Cache<DataId, LargeValue> cache() {
    if (cache == null) {
      cache =
          Caffeine.newBuilder()
              .maximumWeight(MAX_BYTES)
              .<DataId, LargeValue>weigher((_, held) -> Math.max(MIN_WEIGHT, held.size()))
              .expireAfterAccess(MAX_IDLE)
              .scheduler(Scheduler.systemScheduler())
              .evictionListener(
                  (id, held, _) -> {
                    if (id != null && held != null) {
                      held.drop();
                      onEviction.accept(id);
                    }
                  })
              // The common pool belongs to the job, which may keep it busy.
              .executor(Runnable::run)
              .build();
    }
    return cache;
  }
}
