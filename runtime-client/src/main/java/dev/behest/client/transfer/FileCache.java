package dev.behest.client.transfer;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The contents of files by data id, read-only, in up to half of the disk that is free. Orders get
 * hard links to them, so one can be evicted at any time.
 */
final class FileCache {
  /** Returns false if the value is not to be had for now. */
  interface Filler {
    boolean fill(Path file) throws IOException;
  }

  private record Entry(Path file, long size, FileTime modified) {}

  private final WorkArea area;
  private final Consumer<DataId> onEviction;
  private final Map<DataId, CompletableFuture<Boolean>> coming = new ConcurrentHashMap<>();

  // Guarded by this.
  private final SequencedMap<DataId, Entry> leastRecentFirst = new LinkedHashMap<>(16, 0.75f, true);
  private long bytes;

  FileCache(WorkArea area, Consumer<DataId> onEviction) {
    this.area = area;
    this.onEviction = onEviction;
  }

  /** One that has been written through a link, as root can, counts as gone. */
  synchronized @Nullable Path find(DataId id) {
    Entry entry = leastRecentFirst.get(id);
    if (entry != null && !isIntact(entry)) {
      remove(id);
      return null;
    }
    return entry == null ? null : entry.file;
  }

  /** Those that miss the same value at once share one download. */
  @Nullable Path get(Payload.Stored value, Filler filler) throws IOException {
    for (Path found = find(value.id()); ; found = find(value.id())) {
      if (found != null) {
        return found;
      }
      CompletableFuture<Boolean> own = new CompletableFuture<>();
      CompletableFuture<Boolean> other = coming.putIfAbsent(value.id(), own);
      if (other != null) {
        other.join();
        continue;
      }
      try {
        found = find(value.id());
        return found != null ? found : fill(value, filler);
      } finally {
        coming.remove(value.id());
        own.complete(true);
      }
    }
  }

  synchronized void remove(DataId id) {
    Entry entry = leastRecentFirst.remove(id);
    if (entry != null) {
      bytes -= entry.size;
      var _ = entry.file.toFile().delete();
      onEviction.accept(id);
    }
  }

  synchronized long bytes() {
    return bytes;
  }

  private @Nullable Path fill(Payload.Stored value, Filler filler) throws IOException {
    Path file = area.fresh();
    makeRoom(value.size());
    boolean isFilled = false;
    try {
      isFilled = filler.fill(file);
      if (isFilled) {
        var _ = file.toFile().setReadOnly();
        add(value.id(), new Entry(file, value.size(), Files.getLastModifiedTime(file)));
      }
      return isFilled ? file : null;
    } finally {
      if (!isFilled) {
        Files.deleteIfExists(file);
      }
    }
  }

  private synchronized void add(DataId id, Entry entry) {
    leastRecentFirst.put(id, entry);
    bytes += entry.size;
  }

  private synchronized void makeRoom(long size) throws IOException {
    long room = area.room();
    if (size > room + bytes) {
      throw new IOException(
          "its %,d MB do not fit on the disk that holds %s. Make room, or set BEHEST_HOME to another disk"
              .formatted(size >> 20, area.parent()));
    }
    for (long most = (room + bytes) / 2; bytes + size > most && !leastRecentFirst.isEmpty(); ) {
      remove(leastRecentFirst.firstEntry().getKey());
    }
  }

  private static boolean isIntact(Entry entry) {
    try {
      BasicFileAttributes now = Files.readAttributes(entry.file, BasicFileAttributes.class);
      return now.size() == entry.size && now.lastModifiedTime().equals(entry.modified);
    } catch (IOException gone) {
      return false;
    }
  }
}
