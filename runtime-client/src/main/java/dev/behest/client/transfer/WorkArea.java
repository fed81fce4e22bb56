package dev.behest.client.transfer;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.Directories;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The directory in which one client keeps files, made on first use. It goes with the client, or
 * after a crash when the next client of the home makes its own.
 */
public final class WorkArea {
  /** Closing a second channel to a locked file would unlock it. */
  private static final Set<Path> OF_THIS_PROCESS = ConcurrentHashMap.newKeySet();

  private static final String LOCK = "lock";
  private static final Duration TIME_TO_LOCK = Duration.ofMinutes(1);

  private final Path parent;
  private final AtomicLong names = new AtomicLong();

  // All guarded by this.
  private @Nullable Path root;
  private @Nullable FileChannel lock;
  private boolean closed;

  public WorkArea(Path parent) {
    this.parent = parent.toAbsolutePath().normalize();
  }

  /** The directory that holds the areas of all the home's clients. */
  public Path parent() {
    return parent;
  }

  /** A path that is not in use. */
  public Path fresh() throws IOException {
    return root().resolve(Long.toString(names.incrementAndGet()));
  }

  /** How many more bytes may be written. */
  public long room() {
    Path existing = parent;
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    return new DataDirectory(existing).room();
  }

  synchronized void close() {
    closed = true;
    try (FileChannel _ = lock) {
      if (root != null) {
        Directories.delete(root);
      }
    } catch (IOException | UncheckedIOException e) {
      // A cancelled order is still writing. The next client clears it up.
    }
  }

  private synchronized Path root() throws IOException {
    if (closed) {
      throw new IOException("the client has left");
    } else if (root == null) {
      Path made = Files.createTempDirectory(Directories.createPrivate(parent), "");
      OF_THIS_PROCESS.add(made);
      lock = FileChannel.open(made.resolve(LOCK), CREATE, WRITE);
      var _ = lock.tryLock();
      root = made;
      Thread.ofPlatform().name("behest-tidy").daemon().start(this::removeStale);
    }
    return root;
  }

  private void removeStale() {
    for (File other : requireNonNullElse(parent.toFile().listFiles(), new File[0])) {
      File file = new File(other, LOCK);
      if (!OF_THIS_PROCESS.contains(other.toPath())
          && System.currentTimeMillis() - file.lastModified() > TIME_TO_LOCK.toMillis()) {
        try (FileChannel channel = FileChannel.open(file.toPath(), WRITE)) {
          if (channel.tryLock() != null) {
            Directories.delete(other.toPath());
          }
        } catch (IOException | UncheckedIOException | OverlappingFileLockException e) {
          // Another client is at it.
        }
      }
    }
  }
}
