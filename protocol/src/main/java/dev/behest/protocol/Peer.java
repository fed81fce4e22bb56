package dev.behest.protocol;

import java.rmi.Remote;
import java.rmi.RemoteException;
import org.jspecify.annotations.Nullable;

/** A client, as other clients see it. */
public interface Peer extends Remote {
  /** Null means that the reader should look elsewhere. */
  @Nullable Chunk read(DataId id, Ranges ranges) throws RemoteException;
}
