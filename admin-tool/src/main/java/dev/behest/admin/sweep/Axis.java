package dev.behest.admin.sweep;

import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.LongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;

/** The values of one parameter, as text. A range is never written out. */
record Axis(String name, long size, LongFunction<String> values) {
  private static final String NUMBER = "([-+]?(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d{1,3})?)";
  private static final Pattern RANGE =
      Pattern.compile(NUMBER + "\\s*\\.\\.\\s*" + NUMBER + "(?:\\s*:\\s*" + NUMBER + ")?");
  private static final Pattern WILDCARD = Pattern.compile("[*?\\[]");
  private static final Pattern UNESCAPED_COMMA = Pattern.compile("(?<!\\\\),(?![^{]*})");
  private static final BigDecimal MOST = BigDecimal.valueOf(Long.MAX_VALUE);

  static Axis of(String name, String text, boolean areFiles) {
    List<Axis> parts = new ArrayList<>();
    for (String item : UNESCAPED_COMMA.split(text, -1)) {
      String value = item.replace("\\,", ",").strip();
      Matcher range = RANGE.matcher(value);
      if (areFiles && WILDCARD.matcher(value).find() && !Files.exists(Path.of(value))) {
        parts.add(listing(name, matches(value)));
      } else {
        parts.add(
            !areFiles && range.matches() ? range(name, range) : listing(name, List.of(value)));
      }
    }
    return new Axis(
        name,
        total(parts.stream().map(Axis::size), BigDecimal::add),
        index -> valueAt(parts, index));
  }

  static long total(Stream<Long> sizes, BinaryOperator<BigDecimal> combine) {
    return count(sizes.map(BigDecimal::valueOf).reduce(combine).orElse(BigDecimal.ONE));
  }

  private static long count(BigDecimal count) {
    if (count.compareTo(MOST) > 0) {
      throw new RefusedException("That sweep has more rows than can be counted.");
    }
    return count.longValue();
  }

  private static String valueAt(List<Axis> parts, long index) {
    long left = index;
    for (Axis part : parts) {
      if (left < part.size) {
        return part.values.apply(left);
      }
      left -= part.size;
    }
    throw new IndexOutOfBoundsException(index);
  }

  private static Axis listing(String name, List<String> values) {
    return new Axis(name, values.size(), index -> values.get((int) index));
  }

  /** It is worked out in decimal, so that 0.1 three times is 0.3. */
  private static Axis range(String name, Matcher range) {
    BigDecimal first = new BigDecimal(range.group(1));
    BigDecimal length = new BigDecimal(range.group(2)).subtract(first);
    BigDecimal size = range.group(3) == null ? BigDecimal.ONE : new BigDecimal(range.group(3));
    if (size.signum() == 0 || (size.signum() < 0 && length.signum() > 0)) {
      throw new RefusedException(
          "The steps of %s=%s never get to its end.".formatted(name, range.group()));
    } else if (range.group(3) == null
        && (first.scale() > 0 || length.stripTrailingZeros().scale() > 0)
        && length.abs().compareTo(BigDecimal.ONE) <= 0) {
      throw new RefusedException(
          "%s=%s needs a step, as in %2$s:0.1.".formatted(name, range.group()));
    }
    BigDecimal step = length.signum() < 0 ? size.abs().negate() : size.abs();
    return new Axis(
        name,
        count(length.divideToIntegralValue(step).add(BigDecimal.ONE)),
        index ->
            first
                .add(step.multiply(BigDecimal.valueOf(index)))
                .stripTrailingZeros()
                .toPlainString());
  }

  /**
   * In the order of their names. As in a shell, a name that starts with a dot must be asked for.
   */
  private static List<String> matches(String glob) {
    Matcher wildcard = Pattern.compile("[*?\\[{]").matcher(glob);
    int fixed = glob.lastIndexOf('/', wildcard.find() ? wildcard.start() : 0) + 1;
    Path root = Path.of(glob.substring(0, fixed));
    String rest = glob.substring(fixed);
    int depth = rest.contains("**") ? Integer.MAX_VALUE : rest.split("/", -1).length;
    boolean wantsHidden = rest.startsWith(".") || rest.contains("/.");
    List<String> found;
    try (Stream<Path> all = Files.walk(root, depth, FileVisitOption.FOLLOW_LINKS)) {
      PathMatcher matcher =
          FileSystems.getDefault()
              .getPathMatcher(
                  "glob:" + (rest.contains("{") ? rest : rest.replace("**/", "{**/,}")));
      found =
          all.skip(1)
              .filter(path -> matcher.matches(root.relativize(path)))
              .filter(path -> wantsHidden || !("/" + root.relativize(path)).contains("/."))
              .map(Path::toString)
              .sorted()
              .toList();
    } catch (NoSuchFileException e) {
      found = List.of();
    } catch (IOException | UncheckedIOException | PatternSyntaxException e) {
      throw new RefusedException("Cannot look for " + glob + ": " + e.getMessage());
    }
    if (found.isEmpty()) {
      throw new RefusedException("No file matches " + glob + ".");
    }
    return found;
  }
}
