package dev.behest.protocol.link;

import java.io.IOException;
import java.io.Serial;
import java.io.Serializable;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.rmi.server.RMIClientSocketFactory;
import javax.net.ssl.SSLSocket;

/**
 * Connects to the address that the user typed. The one in a stub is the server's own idea of its
 * name, which is wrong behind a forwarded port and on many hosts.
 */
record Dialer(Address address, ClusterKey key, int connectMillis, int replyMillis)
    implements RMIClientSocketFactory {
  /** The dialer of the connection that a stub is arriving on. */
  static final ScopedValue<Dialer> CURRENT = ScopedValue.newInstance();

  @Override
  public Socket createSocket(String ignoredHost, int ignoredPort) throws IOException {
    SSLSocket socket = (SSLSocket) key.tls().getSocketFactory().createSocket();
    try {
      socket.setEnabledProtocols(new String[] {ClusterKey.PROTOCOL});
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(connectMillis);
      socket.connect(new InetSocketAddress(address.host(), address.port()), connectMillis);
      socket.startHandshake();
      socket.setSoTimeout(replyMillis);
      return socket;
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  /** What the server puts in its stubs. It turns into the receiver's own dialer on arrival. */
  record Placeholder() implements RMIClientSocketFactory, Serializable {
    @Override
    public Socket createSocket(String host, int port) throws IOException {
      throw new IOException("A server does not call itself");
    }

    @Serial
    private Object readResolve() {
      return CURRENT.get();
    }
  }
}
