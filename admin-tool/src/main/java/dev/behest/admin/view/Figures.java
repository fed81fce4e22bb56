package dev.behest.admin.view;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Measurements, written for people. */
public final class Figures {
  private Figures() {}

  public static String time(long nanos) {
    double seconds = nanos / 1e9;
    if (seconds >= 2 * 3600) {
      return number(seconds / 3600) + " h";
    } else if (seconds >= 600) {
      return number(seconds / 60) + " min";
    } else if (seconds >= 1 || nanos == 0) {
      return number(seconds) + " s";
    }
    return nanos < 1_000_000 ? number(nanos / 1e3) + " us" : number(nanos / 1e6) + " ms";
  }

  public static String bytes(long bytes) {
    if (bytes >= 1_000_000) {
      return bytes >= 1_000_000_000 ? number(bytes / 1e9) + " GB" : number(bytes / 1e6) + " MB";
    }
    return bytes >= 1000 ? number(bytes / 1e3) + " KB" : bytes + " B";
  }

  public static String share(long part, long whole) {
    return Math.round(100.0 * part / Math.max(1, whole)) + "%";
  }

  public static String times(double factor) {
    return number(factor) + " times";
  }

  public static String count(long count) {
    return String.format(Locale.ROOT, "%,d", count);
  }

  public static String count(long count, String noun) {
    return count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** To three figures, or all that are before the point. */
  public static String number(double value) {
    return value >= 1000
        ? count(Math.round(value))
        : BigDecimal.valueOf(value).round(new MathContext(3)).stripTrailingZeros().toPlainString();
  }
}
