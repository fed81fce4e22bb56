package dev.behest.client.values;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How the paths in a value are written: each as a name. What they stand for travels apart. */
public interface Naming {
  /** For a value that stays in its process, or whose paths are only names. */
  Naming PLAIN = Path::toString;

  String nameOf(Path path);

  /** Returns what to write for a string, which may hold the text of a path. */
  default String textOf(String text) {
    return text;
  }

  /** Whether it is a {@code File}, or a {@code Path} that Behest can carry. */
  static boolean covers(@Nullable Object value) {
    return value instanceof Path path
        ? path.getFileSystem().equals(FileSystems.getDefault())
            || path.getFileSystem().provider().getScheme().equals("behest")
        : value != null && value.getClass() == File.class;
  }

  static Path pathOf(Object file) {
    return file instanceof File old ? old.toPath() : (Path) file;
  }
}
