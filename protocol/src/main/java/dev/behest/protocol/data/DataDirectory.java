package dev.behest.protocol.data;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Files named by their data id. A file under that name is always whole. Any number of processes may
 * write the same one at once, since they all write the same bytes.
 */
public record DataDirectory(Path directory) {
  public static final int CHUNK_BYTES = 1 << 20;

  /**
   * Files stop this short of a full disk, so that a store on it can still be written and purged.
   */
  private static final long RESERVE_BYTES = 256 << 20;

  public Path path(DataId id) {
    return directory.resolve(id.hex());
  }

  public boolean has(DataId id) {
    return Files.exists(path(id));
  }

  /** How many more bytes may be written. The directory must exist. */
  public long room() {
    File disk = directory.toFile();
    return disk.getUsableSpace() - Math.min(RESERVE_BYTES, disk.getTotalSpace() / 10);
  }

  public void write(DataId id, long offset, byte[] chunk) throws IOException {
    Files.createDirectories(directory);
    try (FileChannel file = FileChannel.open(partial(id), CREATE, WRITE)) {
      if (room() <= 0) {
        throw new IOException("No space left on the disk that holds " + directory);
      }
      ByteBuffer rest = ByteBuffer.wrap(chunk);
      while (rest.hasRemaining()) {
        file.write(rest, offset + rest.position());
      }
    } catch (IOException e) {
      Files.deleteIfExists(partial(id));
      throw e;
    }
  }

  /** Gives the written bytes their name, and puts them on disk first if they must be durable. */
  public void seal(DataId id, boolean durable) throws IOException {
    try {
      if (!has(id)) {
        if (!DataId.of(partial(id)).equals(id)) {
          throw new IOException("The bytes received for " + id + " are not the ones that it names");
        }
        if (durable) {
          try (FileChannel file = FileChannel.open(partial(id), WRITE)) {
            file.force(true);
          }
        }
        Files.move(partial(id), path(id), ATOMIC_MOVE);
      }
    } catch (IOException e) {
      // Another writer may have finished first, and taken the partial file with it.
      if (!has(id)) {
        throw e;
      }
    } finally {
      Files.deleteIfExists(partial(id));
    }
  }

  public byte[] read(DataId id, Ranges ranges) throws IOException {
    return Blob.of(path(id)).read(ranges);
  }

  private Path partial(DataId id) {
    return directory.resolve(id.hex() + ".part");
  }
}
