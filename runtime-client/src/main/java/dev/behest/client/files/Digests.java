package dev.behest.client.files;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.behest.protocol.DataId;
import dev.behest.protocol.data.Directories;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.function.LongConsumer;

/** Hashes files, each once for as long as it does not change. Thread safe. */
final class Digests {
  /** A second write within one tick of the file system's clock would leave the stamp as it is. */
  private static final Duration FINE_TICK = Duration.ofMillis(30);

  private static final Duration COARSE_TICK = Duration.ofSeconds(2);

  /** A program can set the time of the last write back, but not that of the last change. */
  private record Key(Path file, Stamp stamp, FileTime changed) {}

  private static final Cache<Key, DataId> KNOWN =
      Caffeine.newBuilder().maximumSize(200_000).executor(Runnable::run).build();

  private Digests() {}

  static DataId of(Path file, Stamp stamp, LongConsumer hashed) throws IOException {
    FileTime changed =
        Directories.isPosix()
            ? (FileTime) Files.getAttribute(file, "unix:ctime")
            : stamp.modified();
    Key key = new Key(file.toAbsolutePath(), stamp, changed);
    DataId id = KNOWN.getIfPresent(key);
    if (id == null) {
      Instant last = changed.toInstant();
      boolean isSettled =
          last.plus(last.toEpochMilli() % 1000 == 0 ? COARSE_TICK : FINE_TICK)
              .isBefore(Instant.now());
      id = hash(file, stamp.size());
      hashed.accept(stamp.size());
      if (isSettled && stamp.fits(file)) {
        KNOWN.put(key, id);
      }
    }
    return id;
  }

  /** Unlike a channel, this kind of stream is not closed by an interrupt. */
  private static DataId hash(Path file, long size) throws IOException {
    MessageDigest digest = DataId.newDigest();
    byte[] buffer = new byte[(int) Math.min(size + 1, 1 << 16)];
    try (InputStream in = new FileInputStream(file.toFile())) {
      for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
        digest.update(buffer, 0, read);
      }
    }
    return DataId.of(digest);
  }
}
