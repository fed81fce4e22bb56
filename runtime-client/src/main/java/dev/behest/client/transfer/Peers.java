package dev.behest.client.transfer;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.behest.protocol.Chunk;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Peer;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches values from the clients at which they have stayed. */
final class Peers {
  /** While one call waits for its chunk, another is decrypting. */
  private static final int LANES = 3;

  /** On an order's thread, an interrupt would close the socket. */
  private static final Executor THREADS = Thread.ofPlatform().name("behest-fetch").daemon()::start;

  private final Peering peering;

  /** Empty for one that could not be reached. */
  private final LoadingCache<Address, Optional<Peer>> stubs =
      Caffeine.newBuilder()
          .expireAfterWrite(Duration.ofMinutes(1))
          .executor(Runnable::run)
          .build(this::dial);

  Peers(Peering peering) {
    this.peering = peering;
  }

  /**
   * Returns null if the holder will not send it.
   *
   * @throws IOException if the holder cannot be reached
   */
  byte @Nullable [] fetch(Payload.Stored value, Payload.Holder holder) throws IOException {
    Address address = new Address(holder.host(), holder.port());
    Peer peer =
        aside(() -> stubs.get(address)).join().orElseThrow(() -> new IOException(address + ""));
    try {
      byte[] bytes = new byte[Math.toIntExact(value.size())];
      // The holder may refuse a reader at the first chunk.
      if (!aside(() -> read(peer, value.id(), 0, bytes)).join()) {
        return null;
      }
      AtomicLong next = new AtomicLong(CHUNK_BYTES);
      return Stream.generate(() -> aside(() -> readOn(peer, value.id(), next, bytes)))
              .limit(Math.min(LANES, (bytes.length - 1) / CHUNK_BYTES))
              .toList()
              .stream()
              .allMatch(CompletableFuture::join)
          ? bytes
          : null;
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      stubs.put(address, Optional.empty());
      throw new IOException(e.getCause());
    }
  }

  private Optional<Peer> dial(Address address) {
    try {
      // On another machine, loopback would lead to something else.
      return InetAddress.getByName(address.host()).isLoopbackAddress()
              && !peering.ownAddress().isLoopbackAddress()
          ? Optional.empty()
          : Optional.of(Connection.toPeer(address, peering.key().get()));
    } catch (IOException | RefusedException e) {
      return Optional.empty();
    }
  }

  private static boolean readOn(Peer peer, DataId id, AtomicLong next, byte[] bytes) {
    long offset = next.getAndAdd(CHUNK_BYTES);
    while (offset < bytes.length && read(peer, id, offset, bytes)) {
      offset = next.getAndAdd(CHUNK_BYTES);
    }
    return offset >= bytes.length;
  }

  private static boolean read(Peer peer, DataId id, long offset, byte[] bytes) {
    try {
      return Chunk.receive(bytes, () -> peer.readValue(id, offset))
          == Math.min(CHUNK_BYTES, bytes.length - offset);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static <T> CompletableFuture<T> aside(Supplier<T> work) {
    return CompletableFuture.supplyAsync(work, THREADS);
  }
}
