package dev.behest.admin.provision;

import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.launch.Allocation;
import dev.behest.admin.view.Terminal;
import dev.behest.client.Link;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.nio.file.Path;

/** The server that the clients are to join, at an address that other machines can use. */
record Target(Address address, Server server, Path keyFile) {
  /** Fails here and now if a client would. */
  static Target of(ServerOptions options) throws IOException {
    Address named = options.address();
    Address address =
        named != null ? named : fromOutside(new Stores(options).requireHomeServer(), options);
    return new Target(
        address, Link.to(() -> options.connect(address)), options.keyFile().toAbsolutePath());
  }

  private static Address fromOutside(Address local, ServerOptions options) {
    if (!local.isLoopback()) {
      return local;
    }
    try {
      Address byName = Allocation.onThisHost(local.port());
      options.connect(byName);
      return byName;
    } catch (RefusedException e) {
      Terminal.note(
          "The server does not answer under this machine's name, so only clients here can join. Start it with --bind 0.0.0.0, or give its address with --server.");
      return local;
    }
  }
}
