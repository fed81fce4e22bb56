package dev.behest.samples.features;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.behest.samples.features.Sheet.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where a sheet's table lies: its header, its rows, and the indices of its columns. */
record Layout(Row header, List<Row> rows, List<Integer> features, int label) {
  static Layout of(Sheet sheet, @Nullable String labelName) {
    int top = headerIndex(sheet);
    Row header = sheet.rows().get(top);
    List<Row> rows = sheet.rows().subList(top + 1, sheet.rows().size());
    if (rows.isEmpty()) {
      throw header.get(0).error("there are no rows under this header");
    }
    checkNamed(header, rows);
    List<Integer> columns =
        IntStream.range(0, header.length()).filter(i -> !header.get(i).isEmpty()).boxed().toList();
    int label = labelName == null ? columns.getLast() : find(labelName, header, columns);
    var layout = new Layout(header, rows, columns.stream().filter(i -> i != label).toList(), label);
    layout.checkHeader(labelName != null);
    return layout;
  }

  /** A header may be wrapped over several lines. */
  static String name(Cell cell) {
    return cell.checkedText().replaceAll("\\s+", " ");
  }

  /**
   * The header is the first row as long as most rows are. A title that long is taken for the
   * header, and the real one is then refused as data, which is better than skipping data.
   */
  private static int headerIndex(Sheet sheet) {
    Map<Integer, Long> lengths =
        sheet.rows().stream()
            .filter(row -> row.filled() > 1)
            .collect(groupingBy(Row::length, counting()));
    if (lengths.isEmpty()) {
      if (sheet.rows().isEmpty()) {
        throw BadInputException.at(sheet.file(), "the file is empty");
      }
      Cell first = sheet.rows().getFirst().get(0);
      first.checkedText();
      throw first.error("no row has numbers and a class, set apart by commas, semicolons or tabs");
    }
    int usual = Collections.max(lengths.entrySet(), Map.Entry.comparingByValue()).getKey();
    int index = 0;
    while (sheet.rows().get(index).length() < usual || sheet.rows().get(index).filled() < 2) {
      index++;
    }
    return index;
  }

  private static void checkNamed(Row header, List<Row> rows) {
    for (Cell cell : header.cells()) {
      cell.checkedText();
    }
    for (Row row : rows) {
      for (Cell cell : row.cells()) {
        Cell name = header.get(cell.column() - 1);
        if (name.isEmpty() && !cell.isEmpty()) {
          cell.checkedText();
          throw cell.error(
              "%s has no name in the header on line %d; name the column or remove the cell"
                  .formatted(cell.quoted(), name.line()));
        }
      }
    }
  }

  private static int find(String labelName, Row header, List<Integer> columns) {
    String wanted = Sheet.tidy(labelName);
    List<Integer> alike = new ArrayList<>();
    for (int column : columns) {
      String name = name(header.get(column));
      if (name.equals(wanted)) {
        return column;
      }
      if (name.equalsIgnoreCase(wanted)) {
        alike.add(column);
      }
    }
    if (alike.size() == 1) {
      return alike.getFirst();
    }
    throw BadInputException.usage(
        "--label %s is not one of the columns on line %d: %s"
            .formatted(
                labelName,
                header.get(0).line(),
                columns.stream().map(i -> name(header.get(i))).collect(joining(", "))));
  }

  private void checkHeader(boolean labelWasNamed) {
    List<Cell> numbers =
        features.stream().map(header::get).filter(c -> DecimalMark.isNumber(c.text())).toList();
    // Features may be named by numbers, such as wavelengths, if --label vouches for the header.
    String labelText = header.get(label).text();
    boolean vouched =
        labelWasNamed && rows.stream().noneMatch(row -> row.get(label).text().equals(labelText));
    if (2 * numbers.size() >= features.size() && !vouched) {
      throw numbers
          .getFirst()
          .error(
              "this looks like data; put a header with a name for every column above it,"
                  + " or give --label if it is the header");
    }
    Set<String> names = new HashSet<>();
    for (Cell cell : header.cells()) {
      if (!cell.isEmpty() && !names.add(name(cell))) {
        throw cell.error("an earlier column is named " + cell.quoted() + " too; rename one");
      }
    }
  }
}
