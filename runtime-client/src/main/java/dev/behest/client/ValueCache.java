package dev.behest.client;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Scheduler;
import dev.behest.client.spill.Budget;
import dev.behest.client.spill.LargeValue;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.data.Transfers;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The large values that a client holds, encoded, by data id. The server has each of them too. The
 * {@link Budget} decides which are in memory and which on disk.
 */
final class ValueCache {
  /** In memory and on disk together. */
  private static final long MAX_BYTES = 4 * Runtime.getRuntime().maxMemory();

  /** Gives the disk back once the jobs that used it have ended. */
  private static final Duration MAX_IDLE = Duration.ofMinutes(30);

  /** Bounds the number of entries, each of which takes some heap even when it is on disk. */
  private static final int MIN_WEIGHT = 64 << 10;

  private final Transfers transfers;
  private final Calls calls;

  /** Built on first use, as many jobs have no large value and it would slow their start. */
  private @Nullable Cache<DataId, LargeValue> cache;

  ValueCache(Transfers transfers, Calls calls) {
    this.transfers = transfers;
    this.calls = calls;
  }

  /** Orders that miss the same value at once share one download. */
  byte[] fetch(JobId job, Payload.Stored value) {
    // Kept here, since the cache may drop a value as soon as it has it.
    AtomicReference<byte @Nullable []> downloaded = new AtomicReference<>();
    while (true) {
      LargeValue held =
          cache()
              .get(
                  value.id(),
                  _ -> {
                    byte[] bytes = calls.call(() -> transfers.downloadValue(job, value));
                    downloaded.set(bytes);
                    return hold(bytes);
                  });
      byte[] bytes = downloaded.get() != null ? downloaded.get() : held.bytes();
      if (bytes != null) {
        return bytes;
      }
      cache().asMap().remove(value.id(), held);
    }
  }

  Payload.Stored store(JobId job, byte[] value) {
    DataId id = DataId.of(value);
    calls.run(() -> transfers.uploadValue(job, id, value));
    cache().put(id, hold(value));
    return new Payload.Stored(id, value.length);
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
                  (_, held, _) -> {
                    if (held != null) {
                      held.drop();
                    }
                  })
              // The common pool belongs to the job, which may keep it busy.
              .executor(Runnable::run)
              .build();
    }
    return cache;
  }
}
