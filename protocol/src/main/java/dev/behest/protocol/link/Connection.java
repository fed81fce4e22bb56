package dev.behest.protocol.link;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.UnknownHostException;
import java.rmi.NotBoundException;
import java.rmi.RemoteException;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLException;

/** Reaches a server, or says why that cannot be done. */
public final class Connection {
  private Connection() {}

  public static Server open(Address address, ClusterKey key) {
    Dialer dialer = new Dialer(address, key);
    try {
      Registry registry = LocateRegistry.getRegistry(address.host(), address.port(), dialer);
      Server stub =
          ScopedValue.where(Dialer.CURRENT, dialer)
              .call(() -> AllowList.guard(() -> lookUp(registry)));
      Server server = guarded(stub);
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

  private static Server lookUp(Registry registry) throws RemoteException {
    try {
      return (Server) registry.lookup(Listener.NAME);
    } catch (NotBoundException e) {
      throw new RemoteException("it is still starting");
    }
  }

  private static Server guarded(Server stub) {
    return (Server)
        Proxy.newProxyInstance(
            Server.class.getClassLoader(),
            new Class<?>[] {Server.class},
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
