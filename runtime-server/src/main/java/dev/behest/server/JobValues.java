package dev.behest.server;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The files of large values: a directory for each job that is running, or may be resumed. */
final class JobValues {
  /** Word of a value can be on its way during one sweep, and of its going during the next. */
  private static final int SWEEPS_OF_GRACE = 3;

  private final Path root;

  /** For each file, how many sweeps in a row have found no use for it. */
  private final Map<Path, Integer> unused = new HashMap<>();

  JobValues(Path root) {
    this.root = root;
  }

  DataDirectory of(JobId job) {
    return new DataDirectory(root.resolve(job.toString()));
  }

  List<JobId> jobs() throws IOException {
    return list(root).stream()
        .map(path -> JobId.parse(String.valueOf(path.getFileName())))
        .toList();
  }

  /** Whoever asks is about to name the value, so it must not go. */
  synchronized boolean has(JobId job, DataId id) {
    unused.remove(of(job).path(id));
    return of(job).has(id);
  }

  /** Values are not synced as they are written, so a power cut can leave one damaged. */
  void dropDamaged(JobId job) throws IOException {
    for (Path file : list(of(job).directory())) {
      if (!file.equals(of(job).path(DataId.of(file)))) {
        Files.delete(file);
      }
    }
  }

  /** Whether under a tenth of the disk is free. */
  boolean isShortOfSpace() {
    return root.toFile().getUsableSpace() < root.toFile().getTotalSpace() / 10;
  }

  void sweep(JobId job, Set<DataId> inUse) throws IOException {
    for (Path file : list(of(job).directory())) {
      String name = String.valueOf(file.getFileName());
      // Any other is still being written.
      if (name.indexOf('.') < 0) {
        sweep(file, inUse.contains(new DataId(name)));
      }
    }
  }

  private synchronized void sweep(Path file, boolean isInUse) throws IOException {
    if (isInUse) {
      unused.remove(file);
    } else if (unused.merge(file, 1, Integer::sum) >= SWEEPS_OF_GRACE) {
      unused.remove(file);
      Files.delete(file);
    }
  }

  synchronized void forgetSweeps(JobId job) {
    unused.keySet().removeIf(file -> file.startsWith(of(job).directory()));
  }

  void drop(JobId job) throws IOException {
    Directories.delete(of(job).directory());
  }

  private static List<Path> list(Path directory) throws IOException {
    if (!Files.isDirectory(directory)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(directory)) {
      return entries.toList();
    }
  }
}
