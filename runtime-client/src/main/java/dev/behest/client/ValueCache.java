package dev.behest.client;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.data.Transfers;
import org.jspecify.annotations.Nullable;

/** The large values that a client holds, encoded, by data id. The server has each of them too. */
final class ValueCache {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final Transfers transfers;
  private final Calls calls;

  /** Built on first use, as many jobs have no large value and it would slow their start. */
  private @Nullable Cache<DataId, byte[]> cache;

  ValueCache(Transfers transfers, Calls calls) {
    this.transfers = transfers;
    this.calls = calls;
  }

  /** Orders that miss the same value at once share one download. */
  byte[] fetch(JobId job, Payload.Stored value) {
    return cache().get(value.id(), _ -> calls.call(() -> transfers.downloadValue(job, value)));
  }

  Payload.Stored store(JobId job, byte[] value) {
    DataId id = DataId.of(value);
    calls.run(() -> transfers.uploadValue(job, id, value));
    cache().put(id, value);
    return new Payload.Stored(id, value.length);
  }

  private synchronized Cache<DataId, byte[]> cache() {
    if (cache == null) {
      cache =
          Caffeine.newBuilder()
              .maximumWeight(MAX_BYTES)
              .<DataId, byte[]>weigher((_, bytes) -> bytes.length)
              // The common pool belongs to the job, which may keep it busy.
              .executor(Runnable::run)
              .build();
    }
    return cache;
  }
}
