package dev.behest.samples.features;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a file's numbers with one decimal mark, and refuses to guess. */
final class Numbers {
  /** Within these, a variance neither overflows nor vanishes. */
  private static final double SMALLEST = 1e-100;

  private static final double LARGEST = 1e100;

  private final @Nullable DecimalMark given;

  /** The first cell that only one mark can read. */
  private final @Nullable Cell witness;

  private final boolean commaSeparated;

  Numbers(List<Cell> cells, @Nullable DecimalMark given, char separator) {
    this.given = given;
    this.commaSeparated = separator == ',';
    this.witness =
        cells.stream()
            .filter(c -> DecimalMark.POINT.reads(c.text()) != DecimalMark.COMMA.reads(c.text()))
            .findFirst()
            .orElse(null);
  }

  double read(Cell cell) {
    String text = cell.checkedText();
    if (text.isEmpty()) {
      throw cell.error("the cell is empty; fill it in or remove the row");
    }
    DecimalMark mark = mark();
    if (!mark.reads(text)) {
      throw cell.error(cell.quoted() + whyUnreadable(text));
    }
    if (given == null && !settles(mark, text) && DecimalMark.isAmbiguous(text)) {
      throw cell.error(
          cell.quoted()
              + " may hold thousands or decimals; say --decimal point or --decimal comma");
    }
    double value = mark.parse(text);
    boolean inRange = Math.abs(value) >= SMALLEST && Math.abs(value) <= LARGEST;
    if (!inRange && text.matches("[^eE]*[1-9].*")) {
      throw cell.error(cell.quoted() + " is outside 1e-100 to 1e100; rescale the column");
    }
    return value;
  }

  private DecimalMark mark() {
    if (given != null) {
      return given;
    }
    return witness == null || DecimalMark.POINT.reads(witness.text())
        ? DecimalMark.POINT
        : DecimalMark.COMMA;
  }

  /** Whether the rest of the file shows that the mark in {@code text} is a decimal one. */
  private boolean settles(DecimalMark mark, String text) {
    return mark.occursIn(text) && (witness != null || commaSeparated);
  }

  private String whyUnreadable(String text) {
    if (!DecimalMark.isNumber(text)) {
      return " is not a number; correct it, or give --label if this column holds the class";
    }
    if (given != null || witness == null) {
      return " does not have the mark that --decimal names";
    }
    return " has another decimal mark than %s on line %d; use one mark throughout"
        .formatted(witness.quoted(), witness.line());
  }
}
