package dev.behest.server.store;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.Directories;
import dev.behest.protocol.link.Address;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The directory of one store.
 *
 * <p>Two bytes of its lock file are locked. The first says that the store has an owner, and a
 * second owner is refused. The second keeps owner and readers apart: a starting owner waits for
 * readers, and a reader that cannot have it asks the owner, at the address in the endpoint file.
 */
public record StoreDirectory(Path path) {
  private static final long OWNER_BYTE = 0;
  private static final long ACCESS_BYTE = 1;

  /** Holds the store until the result is closed or the process ends. */
  public Closeable claim() throws IOException {
    Directories.createPrivate(path);
    FileChannel lock = openLock();
    if (lock.tryLock(OWNER_BYTE, 1, false) == null) {
      lock.close();
      Address owner = endpoint();
      throw new RefusedException(
          "A server is already running on this home%s. Use it, or set BEHEST_HOME to another directory."
              .formatted(owner == null ? "" : ", at " + owner));
    }
    Files.deleteIfExists(endpointFile());
    lock.lock(ACCESS_BYTE, 1, false);
    return () -> {
      Files.deleteIfExists(endpointFile());
      lock.close();
    };
  }

  /** Keeps owners out until the result is closed. Returns null if the store has one now. */
  public @Nullable Closeable tryShare() throws IOException {
    FileChannel lock = openLock();
    if (lock.tryLock(ACCESS_BYTE, 1, true) == null) {
      lock.close();
      return null;
    }
    return lock;
  }

  public void announce(Address address) throws IOException {
    Path written = Files.writeString(path.resolve("endpoint.new"), address + "\n");
    Files.move(written, endpointFile(), ATOMIC_MOVE);
  }

  /** Where the owner listens, or null if it does not yet. Stale if there is no owner. */
  public @Nullable Address endpoint() throws IOException {
    try {
      return Address.parse(Files.readString(endpointFile()));
    } catch (NoSuchFileException e) {
      return null;
    }
  }

  public boolean hasDatabase() {
    return Files.exists(databaseFile());
  }

  /** In milliseconds since 1970, or zero if it has no database. */
  public long lastWritten() {
    return databaseFile().toFile().lastModified();
  }

  private Path databaseFile() {
    return path.resolve("store.mv.db");
  }

  /** Holds a directory of large values for each job that is running or may be resumed. */
  public Path values() {
    return path.resolve("values");
  }

  /** The database's name, to which H2 adds its suffix. */
  Path database() {
    return path.resolve("store");
  }

  private Path endpointFile() {
    return path.resolve("endpoint");
  }

  private FileChannel openLock() throws IOException {
    return FileChannel.open(path.resolve("lock"), CREATE, READ, WRITE);
  }
}
