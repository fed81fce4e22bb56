package dev.behest.client.transfer;

import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.function.Supplier;

/** What a client needs to reach the others, and to be reached. */
public record Peering(Address server, Supplier<ClusterKey> key) {
  /** The one that its calls to the server leave from. Finding it sends nothing. */
  InetAddress ownAddress() throws IOException {
    try (DatagramSocket socket = new DatagramSocket(null)) {
      socket.connect(new InetSocketAddress(server.host(), server.port()));
      return socket.getLocalAddress();
    }
  }
}
