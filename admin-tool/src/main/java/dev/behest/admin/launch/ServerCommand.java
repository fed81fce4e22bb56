package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.DataSettings;
import dev.behest.protocol.Place;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.DataStores;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.Listener;
import dev.behest.server.LocalServer;
import dev.behest.server.ServerSettings;
import dev.behest.server.policy.Policies;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

  @Option(
      names = "--policy",
      paramLabel = "NAME",
      split = ",",
      description =
          "How orders are placed: finish (the default), fifo, energy, a plug-in, or several in order.")
  private List<String> policies = new ArrayList<>();

  @Option(
      names = "--prefetch",
      paramLabel = "N",
      description =
          "Orders that a slot may be given ahead, so that their inputs arrive early (default: ${DEFAULT-VALUE}).")
  private int prefetch = ServerSettings.DEFAULT.prefetch();

  @Option(
      names = "--data-store",
      paramLabel = "URI",
      description =
          "Where clients keep large values and files, such as s3://BUCKET/PREFIX (default: on the server).")
  private String dataStore = Place.ON_SERVER;

  @Mixin private SharedPaths shared;
  @Mixin ProcessOptions process;

  ServerCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    Address.checkPort(port);
    Home home = Home.current();
    LocalServer server =
        new LocalServer(home.serverStore(), store, home.code(), home.cache(), settings());
    Runtime.getRuntime().addShutdownHook(new Thread(() -> close(server)));
    try (Listener listener = new Listener(server, bind, port, home.key())) {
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

  private ServerSettings settings() {
    try {
      if (!dataStore.equals(Place.ON_SERVER)) {
        // Better now than in the middle of a job.
        var _ = DataStores.open(dataStore).spaces();
      }
    } catch (IOException e) {
      throw DataStores.cannotUse(dataStore, e);
    }
    return new ServerSettings(
        policies.isEmpty() ? ServerSettings.DEFAULT.policy() : Policies.named(policies),
        ProcessOptions.checkCount("--prefetch", prefetch, 0),
        new DataSettings(dataStore, shared.names(false)));
  }

  private static void close(LocalServer server) {
    try {
      server.close();
    } catch (IOException | RefusedException e) {
      Terminal.note(String.valueOf(e.getMessage()));
    }
  }
}
