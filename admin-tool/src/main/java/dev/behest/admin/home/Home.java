package dev.behest.admin.home;

import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.Directories;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.server.ResultCache;
import dev.behest.server.store.StoreDirectory;
import dev.dirs.ProjectDirectories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The layout of {@code $BEHEST_HOME}. Each directory in it is for its owner alone. */
public record Home(Path root) {
  public static Home current() {
    String chosen = System.getenv("BEHEST_HOME");
    Path root =
        Path.of(
            chosen == null || chosen.isEmpty()
                ? ProjectDirectories.from("dev", "", "behest").dataLocalDir
                : chosen);
    if (Files.exists(root) && !Files.isDirectory(root)) {
      throw new RefusedException("BEHEST_HOME is " + root + ", which is not a directory.");
    }
    return new Home(root.toAbsolutePath());
  }

  public Path keyFile() {
    return root.resolve("behest.key");
  }

  /** Makes it if there is none. */
  public ClusterKey key() throws IOException {
    Directories.createPrivate(root);
    return ClusterKey.readOrCreate(keyFile());
  }

  /** What Slurm's jobs and Spark's driver print. */
  public Path logs() throws IOException {
    return create("logs");
  }

  /** Jars by data id, shared by this home's stores and clients. */
  public DataDirectory code() throws IOException {
    return new DataDirectory(create("code"));
  }

  public ResultCache cache() {
    return new ResultCache(root.resolve("cache"));
  }

  /** Holds the cached files and scratch directories of this home's clients. */
  public Path files() {
    return root.resolve("files");
  }

  public Path nativeLibraries() {
    return root.resolve("native");
  }

  public StoreDirectory serverStore() {
    return new StoreDirectory(root.resolve("server"));
  }

  public StoreDirectory newRunStore(JobId job) throws IOException {
    return new StoreDirectory(create("runs").resolve(job.toString()));
  }

  /** The stores of the embedded runs whose job ids start with {@code prefix}. */
  List<StoreDirectory> runStores(String prefix) throws IOException {
    Path runs = root.resolve("runs");
    if (!Files.isDirectory(runs)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(runs)) {
      return entries
          .filter(run -> String.valueOf(run.getFileName()).startsWith(prefix))
          .map(StoreDirectory::new)
          .toList();
    }
  }

  private Path create(String name) throws IOException {
    return Directories.createPrivate(Directories.createPrivate(root).resolve(name));
  }
}
