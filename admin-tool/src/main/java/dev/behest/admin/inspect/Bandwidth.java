package dev.behest.admin.inspect;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a link's speed as bytes a second. A bare number is megabytes. */
final class Bandwidth implements ITypeConverter<Double> {
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,12}(?:\\.\\d+)?) ?(?:([kKmMgG])(i)?((?i:bit|bps|b)?)(?:/s)?)?");

  private static final double LEAST = 1e3;

  @Override
  public Double convert(String text) {
    Matcher parts = FORM.matcher(text.strip());
    // People write "mb" for both.
    if (!parts.matches() || ("b".equals(parts.group(4)) && !text.matches(".*[KMG]b/s\\s*"))) {
      throw new TypeConversionException(
          "'"
              + text
              + "' is not a bandwidth. Give megabytes a second, or a unit as in 100MB/s or 1Gbit.");
    }
    int power =
        parts.group(2) == null ? 2 : 1 + "kmg".indexOf(parts.group(2).toLowerCase(Locale.ROOT));
    String unit = requireNonNullElse(parts.group(4), "");
    boolean isBits = !unit.isEmpty() && !unit.equals("B") && !unit.equals("Bps");
    double bytes =
        Double.parseDouble(parts.group(1))
            * Math.pow(parts.group(3) == null ? 1000 : 1024, power)
            / (isBits ? 8 : 1);
    if (bytes < LEAST) {
      throw new TypeConversionException("'" + text + "' is less than 1 KB/s.");
    }
    return bytes;
  }
}
