package dev.behest.client.transfer;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import dev.behest.protocol.Chunk;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Peer;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The connections to other clients. */
final class Peers {
  private static final Duration SHUNNED = Duration.ofMinutes(1);

  private final Peering peering;

  /** Empty for one that could not be reached. Built on first use, as most jobs never need it. */
  private @Nullable LoadingCache<Address, Optional<Peer>> stubs;

  private volatile long lastFailure = System.nanoTime() - SHUNNED.toNanos();

  Peers(Peering peering) {
    this.peering = peering;
  }

  /**
   * Returns false if the holder will not send it.
   *
   * @throws IOException if the holder cannot be reached
   */
  boolean read(Payload.Holder holder, DataId id, Ranges ranges, Chunk into) throws IOException {
    Peer peer = stubs().get(addressOf(holder)).orElseThrow(() -> new IOException(holder.client()));
    return into.receive(() -> peer.read(id, ranges));
  }

  void giveUp(Payload.Holder holder) {
    stubs().put(addressOf(holder), Optional.empty());
  }

  /** Whether trying one more is likely to cost a time-out, as behind a firewall. */
  boolean hasFailedLately() {
    return System.nanoTime() - lastFailure < SHUNNED.toNanos();
  }

  private static Address addressOf(Payload.Holder holder) {
    return new Address(holder.host(), holder.port());
  }

  private synchronized LoadingCache<Address, Optional<Peer>> stubs() {
    if (stubs == null) {
      stubs =
          Caffeine.newBuilder().expireAfterWrite(SHUNNED).executor(Runnable::run).build(this::dial);
    }
    return stubs;
  }

  private Optional<Peer> dial(Address address) {
    try {
      // On another machine, loopback would lead to something else.
      return InetAddress.getByName(address.host()).isLoopbackAddress()
              && !peering.ownAddress().isLoopbackAddress()
          ? Optional.empty()
          : Optional.of(Connection.toPeer(address, peering.key().get()));
    } catch (IOException | RefusedException e) {
      if (e.getCause() instanceof SocketTimeoutException) {
        lastFailure = System.nanoTime();
      }
      return Optional.empty();
    }
  }
}
