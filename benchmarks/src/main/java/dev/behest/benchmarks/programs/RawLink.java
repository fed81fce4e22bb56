package dev.behest.benchmarks.programs;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import dev.behest.protocol.link.Listener;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.nio.file.Path;
import java.rmi.RemoteException;

/**
 * Bare RMI over TLS: one process returns the same chunk again and again, and the other drops it.
 * Takes a key file, and for the second the address that the first prints.
 */
public final class RawLink {
  public static final int BYTES = 64 << 20;

  private RawLink() {}

  public static void main(String[] args) throws IOException {
    ClusterKey key = ClusterKey.readOrCreate(Path.of(args[0]));
    if (args.length == 1) {
      serve(key);
    } else {
      Server server = Connection.open(Address.parse(args[1]), key);
      for (int warmUp = 0; warmUp < 30; warmUp++) {
        fetch(server);
      }
      Rounds.time(() -> fetch(server));
    }
  }

  private static void serve(ClusterKey key) throws IOException {
    byte[] chunk = new byte[DataDirectory.CHUNK_BYTES];
    Server server =
        (Server)
            Proxy.newProxyInstance(
                Server.class.getClassLoader(),
                new Class<?>[] {Server.class},
                (_, method, _) ->
                    method.getReturnType() == int.class ? Server.PROTOCOL_VERSION : chunk);
    try (Listener listener = new Listener(server, InetAddress.getLoopbackAddress(), 0, key)) {
      System.out.println(listener.address());
      var _ = System.in.read();
    }
  }

  private static long fetch(Server server) {
    DataId id = DataId.of(new byte[0]);
    long bytes = 0;
    try {
      while (bytes < BYTES) {
        bytes += server.readData(null, id, Ranges.of(bytes, CHUNK_BYTES)).length;
      }
    } catch (RemoteException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }
}
