package dev.behest.client.transfer;

import dev.behest.protocol.Payload;
import dev.behest.protocol.Peer;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Listener;
import java.io.IOException;
import java.rmi.NoSuchObjectException;
import org.jspecify.annotations.Nullable;

/** Where other clients fetch from this one. It opens when there is first something to fetch. */
final class Port {
  private final String name;
  private final @Nullable Peering peering;
  private final Peer served;

  // All guarded by this.
  private @Nullable Listener listener;
  private boolean isUnreachable;
  private boolean closed;

  Port(String name, @Nullable Peering peering, Peer served) {
    this.name = name;
    this.peering = peering;
    this.served = served;
  }

  /** Returns null if others cannot fetch from here. */
  synchronized Payload.@Nullable Holder holder(long pinned) {
    try {
      if (listener == null && peering != null && !isUnreachable && !closed) {
        listener = new Listener(served, peering.ownAddress(), 0, peering.key().get());
      }
    } catch (IOException | RefusedException cannotListen) {
      isUnreachable = true;
    }
    return listener == null || isUnreachable || closed
        ? null
        : new Payload.Holder(name, listener.address().host(), listener.address().port(), pinned);
  }

  /** While it is, values go to the data store before anybody is waiting for them. */
  synchronized void setUnreachable(boolean unreachable) {
    isUnreachable = unreachable;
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
}
