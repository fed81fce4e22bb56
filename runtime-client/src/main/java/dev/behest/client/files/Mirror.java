package dev.behest.client.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * A directory in which a caller's paths lie as they do for the caller, so that they sort, nest,
 * hash and relativize alike. No name leads out of it.
 */
final class Mirror {
  private static final int MOST_UP = 64;

  /** Enough digits in base 31 for any int. */
  private static final int DIGITS = 7;

  private static final int INVERSE_OF_31 = 0xBDEF7BDF;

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
    this.absolute = hashingToZero(root.resolve("a" + "/_".repeat(up)), "");
    this.relative = hashingToZero(root.resolve("r" + "/_".repeat(up)), "/");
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

  /**
   * Names a directory so that its path, with {@code end} after it, has the hash code zero. A path
   * under it then hashes as the caller's does, and a hash table of paths keeps plain Java's order.
   */
  private static Path hashingToZero(Path parent, String end) {
    for (int tries = 0; ; tries++) {
      String start = parent.resolve(Integer.toString(tries)).toString();
      // A path's hash is a polynomial in 31 of its bytes, to which each letter adds one digit.
      int rest =
          -new String((start + "a".repeat(DIGITS) + end).getBytes(UTF_8), ISO_8859_1).hashCode();
      long digits = Integer.toUnsignedLong(end.isEmpty() ? rest : rest * INVERSE_OF_31);
      char[] letters = new char[DIGITS];
      for (int i = DIGITS - 1; i >= 0; i--, digits /= 31) {
        letters[i] = (char) ('a' + digits % 31);
      }
      if (new String(letters).chars().allMatch(letter -> letter <= 'z')) {
        return Path.of(start + new String(letters));
      }
    }
  }

  private static int stepsUp(String name) {
    int steps = 0;
    for (Path step : Path.of(name)) {
      steps += step.toString().equals("..") ? 1 : 0;
    }
    return steps;
  }
}
