package dev.behest.admin.sweep;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a sweep's rows. */
public final class Rows {
  /** How. */
  public enum Format {
    CSV,
    JSONL
  }

  /** What a spreadsheet would take for a formula. */
  private static final Pattern FORMULA = Pattern.compile("[\\t\\r]|\\s*[-=+@＝＋－＠]");

  private static final Gson JSON =
      new GsonBuilder().serializeNulls().disableHtmlEscaping().create();

  private final Writer out;
  private final List<String> columns;
  private final @Nullable CsvWriter csv;

  Rows(Writer out, Format format, List<String> columns) {
    this.out = out;
    this.columns = columns;
    this.csv =
        format == Format.CSV
            ? CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out).writeRecord(columns)
            : null;
  }

  /** Numbers and booleans are written as such, and all else as text. */
  void write(List<@Nullable Object> cells) throws IOException {
    if (csv != null) {
      csv.writeRecord(cells.stream().map(Rows::cell).toList());
    } else {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      IntStream.range(0, columns.size())
          .forEach(i -> object.put(columns.get(i), plain(cells.get(i))));
      out.write(JSON.toJson(object) + "\n");
    }
  }

  void flush() throws IOException {
    (csv != null ? csv : out).flush();
  }

  private static String cell(@Nullable Object value) {
    Object plain = plain(value);
    String text =
        plain == null ? "" : plain instanceof List<?> ? JSON.toJson(plain) : plain.toString();
    return plain instanceof String && FORMULA.matcher(text).lookingAt() ? "'" + text : text;
  }

  /** JSON has no NaN or infinity, so those are text too. */
  private static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case Boolean _, BigDecimal _, BigInteger _ -> value;
      case Number number
          when number.getClass().getModule().isNamed() && Double.isFinite(number.doubleValue()) ->
          value;
      case Collection<?> all -> all.stream().map(Rows::plain).toList();
      default ->
          value.getClass().isArray()
              ? IntStream.range(0, Array.getLength(value))
                  .mapToObj(i -> plain(Array.get(value, i)))
                  .toList()
              : value.toString();
    };
  }
}
