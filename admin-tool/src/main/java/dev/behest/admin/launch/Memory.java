package dev.behest.admin.launch;

import dev.behest.protocol.RefusedException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** An amount of memory or disk. */
public record Memory(long megabytes) {
  private static final Pattern FORM =
      Pattern.compile("(?i)(\\d{1,7}(?:\\.\\d+)?) ?(?:([mgt])i?b?)?");

  /** What a client takes beside its heap: the supervisor, and the worker's classes and code. */
  private static final long OVERHEAD = 150;

  private static final long LEAST = 384;

  /** Reads {@code 512M}, {@code 4g} or {@code 1.5GiB}. A bare number is megabytes, as in Slurm. */
  public static Memory parse(String text) {
    Matcher parts = FORM.matcher(text.strip());
    if (!parts.matches()) {
      throw new RefusedException("'" + text + "' is not an amount. Write it as 512M or 8G.");
    }
    int steps = parts.group(2) == null ? 0 : "mgt".indexOf(parts.group(2).toLowerCase(Locale.ROOT));
    long megabytes = Math.round(Double.parseDouble(parts.group(1)) * (1L << (10 * steps)));
    if (megabytes < LEAST) {
      throw new RefusedException(
          "'%s' is %d MB, and the least is %d MB. Write it as 512M or 8G."
              .formatted(text, megabytes, LEAST));
    }
    return new Memory(megabytes);
  }

  /** The option that keeps a whole client within this much. */
  String heapOption() {
    return "-Xmx" + Math.max(64, megabytes * 3 / 4 - OVERHEAD) + "m";
  }

  @Override
  public String toString() {
    return megabytes + "M";
  }
}
