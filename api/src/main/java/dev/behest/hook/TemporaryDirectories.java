package dev.behest.hook;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** Scratch directories that no order owns. They go when the JVM exits. */
public final class TemporaryDirectories {
  /** Apart, so that only making one adds the hook. */
  private static final class Made {
    static final Queue<Path> ALL = new ConcurrentLinkedQueue<>();

    static {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> ALL.forEach(TemporaryDirectories::delete)));
    }
  }

  private TemporaryDirectories() {}

  static Path create() {
    try {
      Path directory = Files.createTempDirectory("behest");
      Made.ALL.add(directory);
      return directory;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static void delete(Path directory) {
    try (Stream<Path> all = Files.walk(directory)) {
      all.sorted(Comparator.reverseOrder()).forEach(path -> path.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // The program has deleted it, or is doing so.
    }
  }
}
