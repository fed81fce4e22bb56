package dev.behest.client.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A directory in which a caller's paths lie as they do for the caller, so that they sort, nest and
 * relativize alike. No name leads out of it.
 */
final class Mirror {
  private static final int MOST_UP = 64;

  final Path root;
  private final Path absolute;
  private final Path relative;

  /** {@code names} are all that will be asked for. */
  Mirror(Path root, Collection<String> names) {
    int up = names.stream().mapToInt(Mirror::stepsUp).max().orElse(0);
    if (up > MOST_UP) {
      throw new FileException("A path with over " + MOST_UP + " steps of '..' cannot be passed.");
    }
    this.root = root;
    this.absolute = root.resolve("a" + "/_".repeat(up));
    this.relative = root.resolve("r" + "/_".repeat(up));
  }

  /** Makes the directories on the way to it, unless it is to be missing. */
  Path place(String name, boolean makesWay) throws IOException {
    Path given = Path.of(name);
    Path at = given.isAbsolute() ? absolute : relative;
    for (Path step : given) {
      if (makesWay) {
        Files.createDirectories(at.normalize());
      }
      at = at.resolve(step);
    }
    if (!at.normalize().startsWith(root)) {
      throw new FileException("The name '" + name + "' would lead outside its directory.");
    }
    return at;
  }

  /** The caller's name for a path, or null if that is not in here. */
  @Nullable String nameOf(Path path) {
    return path.startsWith(absolute) || path.startsWith(relative)
        ? inCallersWords(path.toString())
        : null;
  }

  String inCallersWords(String text) {
    return !text.contains(root.toString())
        ? text
        : text.replace(absolute + "/", "/")
            .replace(absolute.toString(), "/")
            .replace(relative + "/", "")
            .replace(relative.toString(), "");
  }

  private static int stepsUp(String name) {
    int steps = 0;
    for (Path step : Path.of(name)) {
      steps += step.toString().equals("..") ? 1 : 0;
    }
    return steps;
  }
}
