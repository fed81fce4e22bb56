package dev.behest.admin.home;

import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a server and its key. */
public final class ServerOptions {
  @Option(names = "--server", paramLabel = "HOST:PORT", description = "The server to use.")
  private @Nullable Address address;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "The server's key file (default: the one in this home).")
  private @Nullable Path keyFile;

  public ServerOptions() {}

  public @Nullable Address address() {
    return address;
  }

  public Path keyFile() {
    return keyFile != null ? keyFile : Home.current().keyFile();
  }

  public Server connect(Address to) {
    return Connection.open(to, ClusterKey.read(keyFile()));
  }
}
