package dev.behest.client.transfer;

import dev.behest.client.spill.LargeValue;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.data.Blob;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values and files that have stayed at this client, for as long as they are referred to. */
final class Offers {
  /** Later readers go elsewhere, so that a client on a slow link sends few copies. */
  private static final int MOST_READERS = 4;

  /** Results, in memory and on disk together. One that is pushed out can be made again. */
  private static final long MAX_BYTES = 4 * Runtime.getRuntime().maxMemory();

  private static final class Offer {
    final DataId id;
    int readers;

    Offer(DataId id) {
      this.id = id;
    }
  }

  // All guarded by this.
  private final Map<LargeValue, Offer> offers = new WeakHashMap<>();
  private final SequencedMap<LargeValue, JobId> results = new LinkedHashMap<>();
  private final Map<DataId, List<WeakReference<Blob>>> files = new HashMap<>();
  private int filesAtLastSweep;
  private long resultBytes;

  /** {@code job} is null for an argument, which is not kept here. */
  synchronized void add(DataId id, LargeValue value, @Nullable JobId job) {
    offers.putIfAbsent(value, new Offer(id));
    if (job != null && results.put(value, job) == null) {
      resultBytes += value.size();
      while (resultBytes > MAX_BYTES) {
        drop(results.firstEntry().getKey());
      }
    }
  }

  synchronized void add(DataId id, Blob file) {
    if (files.size() > 2 * filesAtLastSweep) {
      files.values().removeIf(all -> all.stream().allMatch(it -> it.get() == null));
      filesAtLastSweep = files.size();
    }
    List<WeakReference<Blob>> all = files.computeIfAbsent(id, _ -> new ArrayList<>(1));
    if (Integer.bitCount(all.size()) == 1) {
      all.removeIf(it -> it.get() == null);
    }
    all.add(new WeakReference<>(file));
  }

  byte @Nullable [] find(DataId id) {
    for (LargeValue value : valuesOf(id)) {
      byte[] bytes = value.bytes();
      if (bytes != null) {
        return bytes;
      }
    }
    return null;
  }

  /** The newest first, as an older one is the likelier to have been changed. */
  synchronized Stream<Blob> filesOf(DataId id) {
    return List.copyOf(files.getOrDefault(id, List.of())).reversed().stream()
        .flatMap(it -> Stream.ofNullable(it.get()));
  }

  synchronized boolean admitReader(DataId id) {
    return offers.values().stream()
        .anyMatch(offer -> offer.id.equals(id) && offer.readers++ < MOST_READERS);
  }

  synchronized void forget(JobId job) {
    results.keySet().stream()
        .filter(it -> job.equals(results.get(it)))
        .toList()
        .forEach(this::drop);
  }

  private synchronized List<LargeValue> valuesOf(DataId id) {
    return offers.entrySet().stream()
        .filter(entry -> entry.getValue().id.equals(id))
        .map(Map.Entry::getKey)
        .toList();
  }

  private void drop(LargeValue result) {
    results.remove(result);
    offers.remove(result);
    resultBytes -= result.size();
    result.drop();
  }
}
