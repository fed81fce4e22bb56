package dev.behest.client.code;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A JVM loads a library's file for one class loader only, so each job after the first gets a copy.
 */
public final class NativeLibraries {
  private static final Map<Path, Map<ClassLoader, Path>> LOADED = new HashMap<>();

  private NativeLibraries() {}

  /**
   * Returns the file that {@code loader} should load in place of the one with this absolute name.
   */
  public static synchronized String forJob(String name, ClassLoader loader) {
    File file = new File(name);
    if (!file.isAbsolute() || !file.isFile()) {
      return name;
    }
    try {
      Path real = file.toPath().toRealPath();
      boolean isFirst = !LOADED.containsKey(real);
      Map<ClassLoader, Path> copies = LOADED.computeIfAbsent(real, _ -> new WeakHashMap<>());
      Path own = copies.get(loader);
      if (own == null) {
        own = isFirst ? real : copyOf(real);
        copies.put(loader, own);
      }
      return own.toString();
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot copy the native library " + name, e);
    }
  }

  static @Nullable String find(String name, ClassLoader loader) {
    for (String directory :
        System.getProperty("java.library.path", "").split(File.pathSeparator, -1)) {
      File file = new File(directory.isEmpty() ? "." : directory, System.mapLibraryName(name));
      if (file.isFile()) {
        return forJob(file.getAbsolutePath(), loader);
      }
    }
    return null;
  }

  private static Path copyOf(Path library) throws IOException {
    Path directory = Files.createTempDirectory("behest-library");
    directory.toFile().deleteOnExit();
    Path copy = Files.copy(library, directory.resolve(library.getFileName()));
    copy.toFile().deleteOnExit();
    return copy;
  }
}
