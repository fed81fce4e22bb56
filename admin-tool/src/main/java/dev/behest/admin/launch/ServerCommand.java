package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Listener;
import dev.behest.server.LocalServer;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest server}. */
@Command(
    name = "server",
    sortOptions = false,
    description = {
      "Keep jobs and hand their orders to clients, until stopped.",
      "It runs no orders itself."
    })
public final class ServerCommand implements Callable<Integer> {
  private static final int MAX_PORT = 65_535;

  /** For this long after its store has failed, it tells its callers so. Each calls within 2 s. */
  private static final Duration LAST_WORDS = Duration.ofSeconds(4);

  @Option(
      names = "--port",
      paramLabel = "P",
      description = "The one port to listen on (default: ${DEFAULT-VALUE}; 0 for any).")
  private int port = Server.DEFAULT_PORT;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "Where to listen (default: loopback; 0.0.0.0 lets other machines join).")
  private InetAddress bind = InetAddress.getLoopbackAddress();

  @Option(
      names = "--store",
      paramLabel = "h2|memory",
      description = "Where to keep jobs (default: h2; memory forgets them on exit).")
  private StoreKind store = StoreKind.H2;

  @Mixin ProcessOptions process;

  ServerCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (port < 0 || port > MAX_PORT) {
      throw new RefusedException("--port must be from 0 to %d, not %d.".formatted(MAX_PORT, port));
    }
    Home home = Home.current();
    LocalServer server = new LocalServer(home.serverStore(), store, home.code(), home.cache());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> close(server)));
    try (Listener listener =
        new Listener(server, bind, port, ClusterKey.readOrCreate(home.keyFile()))) {
      home.serverStore().announce(listener.address());
      Terminal.answer(
          "Listening on %s:%d. The key file is %s"
              .formatted(bind.getHostAddress(), listener.address().port(), home.keyFile()));
      server.awaitFailure();
      Thread.sleep(LAST_WORDS);
    }
    // Closing says why. Clients and runs wait for the next server, as after a crash.
    return 1;
  }

  private static void close(LocalServer server) {
    try {
      server.close();
    } catch (IOException | RefusedException e) {
      Terminal.note(String.valueOf(e.getMessage()));
    }
  }
}
