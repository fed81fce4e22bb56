package dev.behest.client.transfer;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.client.spill.LargeValue;
import dev.behest.protocol.Chunk;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Peer;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Listener;
import java.io.IOException;
import java.rmi.NoSuchObjectException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** The values that have stayed at this client, and the port on which others fetch them. */
final class Offers implements Peer {
  /** Later readers go through the server, so that a client on a slow link sends few copies. */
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

  private final String name;
  private final @Nullable Peering peering;

  // All guarded by this.
  private final Map<LargeValue, Offer> offers = new WeakHashMap<>();
  private final SequencedMap<LargeValue, JobId> results = new LinkedHashMap<>();
  private long resultBytes;
  private @Nullable Listener listener;
  private boolean isUnreachable;
  private boolean closed;

  Offers(String name, @Nullable Peering peering) {
    this.name = name;
    this.peering = peering;
  }

  /** {@code job} is null for an argument, which is not kept here. */
  synchronized Payload.@Nullable Stored add(
      DataId id, LargeValue value, @Nullable JobId job, long pinned) {
    Listener port = isUnreachable || closed ? null : listen();
    if (port == null) {
      return null;
    }
    offers.putIfAbsent(value, new Offer(id));
    if (job != null && results.put(value, job) == null) {
      resultBytes += value.size();
      while (resultBytes > MAX_BYTES) {
        drop(results.firstEntry().getKey());
      }
    }
    return new Payload.Stored(
        id,
        value.size(),
        new Payload.Holder(name, port.address().host(), port.address().port(), pinned));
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

  @Override
  public @Nullable Chunk readValue(DataId id, long offset) {
    byte[] bytes = offset > 0 || admitReader(id) ? find(id) : null;
    return bytes == null
        ? null
        : new Chunk(
            bytes, Math.toIntExact(offset), (int) Math.min(CHUNK_BYTES, bytes.length - offset));
  }

  /** From now until a job ends, values go to the server before anybody is waiting for them. */
  synchronized void noteUnreachable() {
    isUnreachable = true;
  }

  synchronized void forget(JobId job) {
    isUnreachable = false;
    results.keySet().stream()
        .filter(it -> job.equals(results.get(it)))
        .toList()
        .forEach(this::drop);
  }

  synchronized void close() {
    closed = true;
    try {
      if (listener != null) {
        listener.close();
      }
    } catch (NoSuchObjectException e) {
      // It has been closed before.
    }
  }

  private synchronized List<LargeValue> valuesOf(DataId id) {
    return offers.entrySet().stream()
        .filter(entry -> entry.getValue().id.equals(id))
        .map(Map.Entry::getKey)
        .toList();
  }

  private synchronized boolean admitReader(DataId id) {
    return offers.values().stream()
        .anyMatch(offer -> offer.id.equals(id) && offer.readers++ < MOST_READERS);
  }

  private void drop(LargeValue result) {
    results.remove(result);
    offers.remove(result);
    resultBytes -= result.size();
    result.drop();
  }

  private @Nullable Listener listen() {
    try {
      if (listener == null && peering != null) {
        listener = new Listener(this, peering.ownAddress(), 0, peering.key().get());
      }
    } catch (IOException | RefusedException cannotListen) {
      isUnreachable = true;
    }
    return listener;
  }
}
