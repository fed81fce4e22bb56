package dev.behest.samples.features;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The rows of a CSV file that are not blank, whichever separator it has. */
record Sheet(String file, char separator, List<Row> rows) {
  /** In order of preference: split at its comma, {@code 1,5;a} seems to hold a number too. */
  private static final String SEPARATORS = "\t;|,";

  private static final int ROWS_TO_SAMPLE = 50;
  private static final Pattern SPACES = Pattern.compile("[\\h\\u200B\\uFEFF]+");

  /** The bytes of a file. */
  interface Source {
    byte[] bytes() throws IOException;
  }

  /** A row, up to its last cell that is not empty. {@code fields} counts the rest too. */
  record Row(List<Cell> cells, int fields) {
    /** Returns an empty cell past the end. */
    Cell get(int index) {
      Cell first = cells.getFirst();
      return index < cells.size()
          ? cells.get(index)
          : new Cell(first.file(), first.line(), index + 1, "");
    }

    int length() {
      return cells.size();
    }

    long filled() {
      return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }
  }

  static Sheet read(String file, Source source) {
    try {
      byte[] bytes = source.bytes();
      char separator = separator(file, bytes);
      List<Row> rows = new ArrayList<>();
      try {
        parse(file, bytes, separator, Integer.MAX_VALUE, rows);
      } catch (CsvParseException e) {
        throw BadInputException.at(
            file, e.getMessage() + ": " + reason(e) + "; check the quotes, and that this is CSV");
      }
      return new Sheet(file, separator, rows);
    } catch (NoSuchFileException | InvalidPathException e) {
      throw BadInputException.at(file, "no such file");
    } catch (AccessDeniedException e) {
      throw BadInputException.at(file, "permission denied");
    } catch (IOException e) {
      throw BadInputException.at(file, "cannot be read: " + e.getMessage());
    }
  }

  private static String reason(Throwable e) {
    return e.getCause() == null ? "bad CSV" : String.valueOf(e.getCause().getMessage());
  }

  /**
   * Returns the separator that sets the most numbers apart. A {@code sep=;} line needs no reading:
   * it is skipped like any title.
   */
  private static char separator(String file, byte[] bytes) throws IOException {
    char best = ',';
    long mostNumbers = 0;
    for (int i = 0; i < SEPARATORS.length(); i++) {
      char separator = SEPARATORS.charAt(i);
      long numbers = numbersSetApart(file, bytes, separator);
      if (numbers > mostNumbers) {
        best = separator;
        mostNumbers = numbers;
      }
    }
    return best;
  }

  private static long numbersSetApart(String file, byte[] bytes, char separator)
      throws IOException {
    List<Row> rows = new ArrayList<>();
    try {
      parse(file, bytes, separator, ROWS_TO_SAMPLE, rows);
    } catch (CsvParseException e) {
      // Quotes make no sense with the wrong separator. The rows before them still count.
    }
    return rows.stream()
        .filter(row -> row.length() > 1)
        .flatMap(row -> row.cells().stream())
        .filter(cell -> DecimalMark.isNumber(cell.text()))
        .count();
  }

  private static void parse(String file, byte[] bytes, char separator, int limit, List<Row> rows)
      throws IOException {
    try (CsvReader<CsvRecord> records =
        CsvReader.builder()
            .fieldSeparator(separator)
            .detectBomHeader(true)
            .trimWhitespacesAroundQuotes(true)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .ofCsvRecord(new ByteArrayInputStream(bytes))) {
      for (CsvRecord record : records) {
        List<Cell> cells = new ArrayList<>();
        for (String field : record.getFields()) {
          cells.add(new Cell(file, record.getStartingLineNumber(), cells.size() + 1, tidy(field)));
        }
        while (!cells.isEmpty() && cells.getLast().isEmpty()) {
          cells.removeLast();
        }
        if (!cells.isEmpty()) {
          rows.add(new Row(cells, record.getFieldCount()));
        }
        if (rows.size() == limit) {
          return;
        }
      }
    }
  }

  /** Gives texts that look alike the same characters. */
  static String tidy(String text) {
    return Normalizer.normalize(SPACES.matcher(text).replaceAll(" ").strip(), Normalizer.Form.NFC);
  }
}
