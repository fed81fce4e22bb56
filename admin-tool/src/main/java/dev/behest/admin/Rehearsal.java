package dev.behest.admin;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.home.Home;
import dev.behest.client.Client;
import dev.behest.client.Link;
import dev.behest.client.Machine;
import dev.behest.client.devices.Devices;
import dev.behest.client.transfer.Peering;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import dev.behest.protocol.link.Listener;
import dev.behest.server.LocalServer;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Plays the server, a client and a {@code run} in one JVM, whose classes {@code bin/rehearse} saves
 * for later JVMs to start from. It needs a home of its own.
 */
public final class Rehearsal implements Client.Owner {
  private Rehearsal() {}

  public static void main(String[] args) throws IOException {
    Home home = Home.current();
    LocalServer server =
        new LocalServer(home.serverStore(), StoreKind.H2, home.code(), home.cache());
    ClusterKey key = home.key();
    Listener listener = new Listener(server, InetAddress.getLoopbackAddress(), 0, key);
    Client.join(
        Link.to(() -> Connection.open(listener.address(), key)),
        new Client.Options(
            "client",
            1,
            null,
            false,
            home.code(),
            Map.of(),
            new Peering(listener.address(), () -> key),
            Machine.UNDESCRIBED),
        new Devices(home.nativeLibraries(), _ -> {}),
        new Rehearsal());

    Path program = home.keyFile().resolveSibling("Scenes.java");
    try (InputStream source = requireNonNull(Rehearsal.class.getResourceAsStream("Scenes.txt"))) {
      Files.copy(source, program);
    }
    String address = listener.address().toString();
    System.exit(
        BehestCommand.execute("run", "--server", address, program.toString())
            + BehestCommand.execute("jobs", "--server", address));
  }

  @Override
  public void note(String message) {}

  @Override
  public void lost(String reason) {
    System.exit(1);
  }
}
