package dev.behest.protocol;

import java.rmi.Remote;
import java.rmi.RemoteException;
import org.jspecify.annotations.Nullable;

/** A client, as other clients see it. */
public interface Peer extends Remote {
  /**
   * Returns a whole chunk, or less at the end. Null means that the reader should ask the server.
   */
  @Nullable Chunk readValue(DataId id, long offset) throws RemoteException;
}
