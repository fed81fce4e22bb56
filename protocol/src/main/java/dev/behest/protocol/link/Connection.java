package dev.behest.protocol.link;

import dev.behest.protocol.Peer;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.UnknownHostException;
import java.rmi.NotBoundException;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLException;

/** Reaches a server, or says why that cannot be done. */
public final class Connection {
  private Connection() {}

  public static Server open(Address address, ClusterKey key) {
    try {
      Server server = lookUp(Server.class, new Dialer(address, key, 10_000, 60_000));
      int version = server.protocolVersion();
      if (version != Server.PROTOCOL_VERSION) {
        throw new RefusedException(
            "The server at %s speaks protocol %d and this Behest speaks %d. Run the same release on both."
                .formatted(address, version, Server.PROTOCOL_VERSION));
      }
      return server;
    } catch (RemoteException e) {
      throw explain(address, key, e);
    }
  }

  /** Gives up soon, since what a client has can also be had through the server. */
  public static Peer toPeer(Address address, ClusterKey key) throws RemoteException {
    return lookUp(Peer.class, new Dialer(address, key, 3_000, 15_000));
  }

  private static <T extends Remote> T lookUp(Class<T> type, Dialer dialer) throws RemoteException {
    Registry registry =
        LocateRegistry.getRegistry(dialer.address().host(), dialer.address().port(), dialer);
    Remote stub =
        ScopedValue.where(Dialer.CURRENT, dialer)
            .call(() -> AllowList.guard(() -> lookUp(registry)));
    if (!type.isInstance(stub)) {
      throw new RemoteException("another part of Behest listens there");
    }
    return type.cast(guarded(type, stub));
  }

  private static Remote lookUp(Registry registry) throws RemoteException {
    try {
      return registry.lookup(Listener.NAME);
    } catch (NotBoundException e) {
      throw new RemoteException("it is still starting");
    }
  }

  private static Object guarded(Class<?> type, Remote stub) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (_, method, arguments) -> {
          try {
            return AllowList.guard(() -> method.invoke(stub, arguments));
          } catch (InvocationTargetException e) {
            throw e.getTargetException();
          }
        });
  }

  private static RefusedException explain(
      Address address, ClusterKey key, RemoteException failure) {
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof GeneralSecurityException) {
        return new RefusedException(
            "The key in %s is not the key of the server at %s. Copy that server's key file and name it with --key."
                .formatted(key.file(), address));
      }
      root = cause;
    }
    return new RefusedException.Unreachable(
        switch (root) {
          case UnknownHostException _ ->
              "Cannot reach the server at %s: no host has that name.".formatted(address);
          case SSLException _ ->
              "What answers at %s is not a Behest server (%s)."
                  .formatted(address, root.getMessage());
          default ->
              "Cannot reach the server at %s (%s). Is 'behest server' running there?"
                  .formatted(address, root.getMessage());
        });
  }
}
