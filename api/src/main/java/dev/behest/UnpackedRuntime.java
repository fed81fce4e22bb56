package dev.behest;

import dev.behest.hook.ApiLoader;
import dev.behest.hook.Hooks;
import dev.behest.hook.Library;
import dev.behest.hook.TemporaryDirectories;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/**
 * Behest's own jars, in a private directory and a class loader of their own. They come as one
 * resource, so that none of their libraries is on the application's class path.
 */
final class UnpackedRuntime implements AutoCloseable {
  private static final String LIBRARY = "dev.behest.admin.library.RuntimeProcess";

  final Library library;

  private final Path directory;
  private final URLClassLoader loader;
  private final Thread atExit = new Thread(this::release, "behest-exit");

  private UnpackedRuntime(Path directory, List<URL> jars) throws ReflectiveOperationException {
    this.directory = directory;
    this.loader = new URLClassLoader("behest", jars.toArray(URL[]::new), ApiLoader.INSTANCE);
    this.library =
        (Library) loader.loadClass(LIBRARY).getConstructor(Path.class).newInstance(directory);
    Runtime.getRuntime().addShutdownHook(atExit);
  }

  static UnpackedRuntime unpack() {
    if (!Hooks.host().isPlainJava()) {
      throw new IllegalStateException(
          "This program is running under Behest already. Call its procedures directly, and"
              + " Behest.run from another class than the one that it runs.");
    }
    try (InputStream zip = Library.class.getClassLoader().getResourceAsStream(Library.RUNTIME)) {
      if (zip == null) {
        throw new IllegalStateException(
            "Behest's runtime is not on the class path. Depend on dev.behest:behest, or use the"
                + " jars that 'behest classpath' prints.");
      }
      Path directory = Files.createTempDirectory("behest").toAbsolutePath();
      try {
        return new UnpackedRuntime(directory, extract(zip, directory));
      } catch (IOException | ReflectiveOperationException e) {
        TemporaryDirectories.delete(directory);
        throw e;
      }
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("Cannot unpack Behest's runtime: " + e, e);
    }
  }

  /** Returns the jars to load. */
  private static List<URL> extract(InputStream zip, Path directory) throws IOException {
    List<URL> jars = new ArrayList<>();
    ZipInputStream entries = new ZipInputStream(new BufferedInputStream(zip, 1 << 16));
    for (ZipEntry entry = entries.getNextEntry(); entry != null; entry = entries.getNextEntry()) {
      Path file = directory.resolve(entry.getName());
      if (entry.isDirectory()) {
        Files.createDirectories(file);
      } else {
        Files.copy(entries, file);
        if (entry.getName().startsWith("lib/")) {
          jars.add(file.toUri().toURL());
        }
      }
    }
    return jars;
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(atExit);
    } catch (IllegalStateException isExiting) {
      // The hook does the same, and each waits for the other.
    }
    release();
  }

  private synchronized void release() {
    if (Files.exists(directory)) {
      library.close();
      try {
        loader.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        TemporaryDirectories.delete(directory);
      }
    }
  }
}
