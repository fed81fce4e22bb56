package dev.behest.server;

import static java.util.Objects.requireNonNullElse;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Place;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.DataStore;
import dev.behest.protocol.data.DataStores;
import dev.behest.protocol.data.DirectoryStore;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The large values of the jobs that are running, or may be resumed: a space for each. */
final class JobValues {
  /** Word of a value can be on its way during one sweep, and of its going during the next. */
  private static final int SWEEPS_OF_GRACE = 3;

  private record Key(JobId job, DataId id) {}

  private final DirectoryStore own;
  private final String uri;

  /** For each value, how many sweeps in a row have found no use for it. */
  private final Map<Key, Integer> unused = new HashMap<>();

  /** Jobs' values go to the store at {@code uri}, which may be the server's own directory. */
  JobValues(Path directory, String uri) {
    this.own = new DirectoryStore(directory);
    this.uri = uri;
  }

  DataStore storeAt(String other) {
    return other.equals(Place.ON_SERVER) ? own : DataStores.open(other);
  }

  DataStore store() {
    return storeAt(uri);
  }

  /** Where the data goes that clients send to the server itself. */
  DataDirectory directory(JobId space) {
    return own.directory(space.toString());
  }

  List<JobId> ownSpaces() {
    return own.spaces().stream().map(JobId::parse).toList();
  }

  /** Those of another store may belong to another server. */
  List<JobId> spaces() throws IOException {
    return store().spaces().stream().map(JobId::parse).toList();
  }

  /** Whoever asks is about to name the value, so it must not go. */
  boolean has(JobId job, DataId id) throws IOException {
    synchronized (this) {
      unused.remove(new Key(job, id));
    }
    return store().has(job.toString(), id);
  }

  /** The server's own values are not synced as they are written, so a power cut can damage one. */
  void dropDamaged(JobId job) throws IOException {
    DataDirectory directory = directory(job);
    for (File file : requireNonNullElse(directory.directory().toFile().listFiles(), new File[0])) {
      if (!file.toPath().equals(directory.path(DataId.of(file.toPath())))) {
        Files.delete(file.toPath());
      }
    }
  }

  /** Whether under a tenth of the server's disk is free, and values go there. */
  boolean isShortOfSpace() {
    File disk = own.root().toFile();
    return uri.equals(Place.ON_SERVER) && disk.getUsableSpace() < disk.getTotalSpace() / 10;
  }

  void sweep(JobId job, Set<DataId> inUse) throws IOException {
    for (DataId id : store().list(job.toString())) {
      sweep(new Key(job, id), inUse.contains(id));
    }
  }

  private synchronized void sweep(Key value, boolean isInUse) throws IOException {
    if (isInUse) {
      unused.remove(value);
    } else if (unused.merge(value, 1, Integer::sum) >= SWEEPS_OF_GRACE) {
      unused.remove(value);
      store().delete(value.job.toString(), value.id);
    }
  }

  synchronized void forgetSweeps(JobId job) {
    unused.keySet().removeIf(value -> value.job.equals(job));
  }

  void drop(JobId job) throws IOException {
    own.delete(job.toString());
    store().delete(job.toString());
  }
}
