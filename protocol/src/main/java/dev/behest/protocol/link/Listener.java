package dev.behest.protocol.link;

import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.rmi.NoSuchObjectException;
import java.rmi.Remote;
import java.rmi.registry.LocateRegistry;
import java.rmi.registry.Registry;
import java.rmi.server.RMIServerSocketFactory;
import java.rmi.server.UnicastRemoteObject;
import javax.net.ssl.SSLServerSocket;

/** Serves a server or a client on one port, to holders of the key. */
public final class Listener implements AutoCloseable {
  static final String NAME = "behest";

  private static final int BACKLOG = 1024;

  private final Remote server;
  private final Registry registry;
  private final Address address;

  /** Port 0 takes any free port. */
  public Listener(Remote server, InetAddress bind, int port, ClusterKey key) {
    this.server = server;
    try {
      SSLServerSocket socket =
          (SSLServerSocket)
              key.tls().getServerSocketFactory().createServerSocket(port, BACKLOG, bind);
      socket.setEnabledProtocols(new String[] {ClusterKey.PROTOCOL});
      socket.setNeedClientAuth(true);
      InetAddress local = bind.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bind;
      address = new Address(local.getHostAddress(), socket.getLocalPort());
      // With equal factories, the registry and the server share the one socket.
      Opened opened = new Opened(socket);
      Dialer.Placeholder dialer = new Dialer.Placeholder();
      registry = LocateRegistry.createRegistry(address.port(), dialer, opened);
      registry.rebind(
          NAME,
          UnicastRemoteObject.exportObject(
              server, address.port(), dialer, opened, AllowList.FILTER));
    } catch (IOException e) {
      throw new RefusedException(
          "Cannot listen on %s (%s). Choose another --port or --bind."
              .formatted(new Address(bind.getHostAddress(), port), e.getMessage()));
    }
  }

  /** Where a process on this machine reaches the server. */
  public Address address() {
    return address;
  }

  @Override
  public void close() throws NoSuchObjectException {
    UnicastRemoteObject.unexportObject(server, true);
    UnicastRemoteObject.unexportObject(registry, true);
  }

  private record Opened(ServerSocket socket) implements RMIServerSocketFactory {
    @Override
    public ServerSocket createServerSocket(int port) {
      return socket;
    }
  }
}
