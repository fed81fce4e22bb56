package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.Directories;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.Listener;
import dev.behest.server.LocalServer;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** The server of one run, in its process and with a store of its own. */
final class EmbeddedServer {
  private final Home home;
  private final StoreKind kind;
  private final StoreDirectory directory;
  private final LocalServer server;
  private @Nullable Listener listener;
  private boolean closed;

  EmbeddedServer(Home home, JobId job, StoreKind kind) throws IOException {
    this.home = home;
    this.kind = kind;
    this.directory = home.newRunStore(job);
    this.server = new LocalServer(directory, kind, home.code(), home.cache());
  }

  LocalServer server() {
    return server;
  }

  /** Lets other processes in. A short run never needs this, and is spared starting TLS. */
  synchronized Address listen(InetAddress bind) throws IOException {
    if (closed) {
      throw new RefusedException("The run has ended.");
    }
    if (listener == null) {
      listener = new Listener(server, bind, 0, home.key());
      directory.announce(listener.address());
    }
    return listener.address();
  }

  synchronized void close(boolean hasJob) {
    closed = true;
    try {
      server.close();
      if (kind == StoreKind.MEMORY || !hasJob) {
        Directories.delete(directory.path());
      }
    } catch (IOException | RefusedException e) {
      Terminal.note(String.valueOf(e.getMessage()));
    }
  }
}
