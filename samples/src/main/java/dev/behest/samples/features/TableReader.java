package dev.behest.samples.features;

import static dev.behest.samples.features.BadInputException.usage;

import dev.behest.samples.features.Sheet.Row;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a sheet into a table. What could be read in two ways is refused, with its place. */
final class TableReader {
  private static final Pattern MISSING = Pattern.compile("(?i)n/?a|nan|null|\\?|#n/a|#\\S+[!?]");
  private static final Pattern SUMMARY =
      Pattern.compile("(?i)((grand |sub-?)?totals?|sum|average|mean):?");

  private TableReader() {}

  static Table read(
      Sheet sheet, @Nullable Integer columns, @Nullable String label, @Nullable DecimalMark mark) {
    Layout layout = Layout.of(sheet, label);
    List<Integer> features = firstFeatures(sheet.file(), layout.features(), columns);
    List<Row> rows = layout.rows();
    var numbers =
        new Numbers(
            rows.stream().flatMap(row -> layout.features().stream().map(row::get)).toList(),
            mark,
            sheet.separator());

    double[][] values = new double[rows.size()][features.size()];
    int[] labels = new int[rows.size()];
    List<Cell> classes = new ArrayList<>();
    Map<String, Integer> labelByKey = new HashMap<>();
    for (int row = 0; row < rows.size(); row++) {
      for (int column = 0; column < features.size(); column++) {
        values[row][column] = numbers.read(rows.get(row).get(features.get(column)));
      }
      // Even outside the chosen columns, a short row may be one whose cells have shifted.
      if (rows.get(row).fields() < layout.header().length()) {
        throw rows.get(row)
            .get(rows.get(row).fields())
            .error("the row ends before the header does; fill it in or remove it");
      }
      labels[row] = labelOf(rows.get(row).get(layout.label()), classes, labelByKey);
    }

    var table =
        new Table(
            features.stream().map(i -> Layout.name(layout.header().get(i))).toList(),
            classes.stream().map(Cell::text).toList(),
            values,
            labels);
    checkClasses(table, classes, layout.header().get(layout.label()));
    return table;
  }

  private static List<Integer> firstFeatures(
      String file, List<Integer> features, @Nullable Integer columns) {
    if (columns == null && features.size() > Evidence.MAX_COLUMNS) {
      throw usage(
          "%s has %d features and the limit is %d; take the first N with --columns N"
              .formatted(file, features.size(), Evidence.MAX_COLUMNS));
    }
    if (columns != null && columns > features.size()) {
      throw usage(
          "--columns %d is more than the %d features of %s"
              .formatted(columns, features.size(), file));
    }
    return columns == null ? features : features.subList(0, columns);
  }

  /** Returns the index in {@code classes}, which holds the first cell of each class so far. */
  private static int labelOf(Cell cell, List<Cell> classes, Map<String, Integer> labelByKey) {
    String text = cell.checkedText();
    if (text.isEmpty() || MISSING.matcher(text).matches()) {
      throw cell.error(cell.quoted() + " is a missing class; name the class or remove the row");
    }
    if (text.lines().count() > 1) {
      throw cell.error("the class runs over several lines; check for an unclosed quote");
    }
    int label = labelByKey.computeIfAbsent(key(text), _ -> classes.size());
    if (label == classes.size()) {
      classes.add(cell);
    }
    Cell first = classes.get(label);
    if (!first.text().equals(text)) {
      throw cell.error(
          "%s may or may not be the class %s of line %d; spell them alike, or further apart"
              .formatted(cell.quoted(), first.quoted(), first.line()));
    }
    return label;
  }

  /** Is equal for spellings that may mean one class: Benign and benign, or 1 and 1.0. */
  private static String key(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("\\s|[.,;:]$", "")
        .replaceFirst("^(-?\\d+)[.,]0+$", "$1");
  }

  private static void checkClasses(Table table, List<Cell> classes, Cell header) {
    int[] sizes = table.classSizes();
    for (int label = 0; label < sizes.length; label++) {
      Cell cell = classes.get(label);
      boolean lastRow = label == table.label(table.rows() - 1);
      if (sizes[label] == 1
          && (SUMMARY.matcher(cell.text()).matches() || (lastRow && endsInTotals(table)))) {
        throw cell.error("this looks like a row of totals; remove it");
      }
    }
    if (sizes.length < 2) {
      throw header.error(
          "every row has the class %s, and two classes are needed; --label names another column"
              .formatted(classes.getFirst().quoted()));
    }
    if (2 * sizes.length > table.rows() + 2 && table.rows() > 10) {
      throw header.error(
          "%s has %d values in %d rows, so it is hardly a class; --label names another column"
              .formatted(header.quoted(), sizes.length, table.rows()));
    }
    if ((long) table.rows() * (sizes.length - 1) > Evidence.MAX_WIDTH) {
      throw header.error(
          "%d rows in %d classes are too many: rows x (classes - 1) may be at most %d"
              .formatted(table.rows(), sizes.length, Evidence.MAX_WIDTH));
    }
  }

  private static boolean endsInTotals(Table table) {
    int last = table.rows() - 1;
    boolean allZero = true;
    for (int column = 0; column < table.features().size(); column++) {
      double sum = 0;
      for (int row = 0; row < last; row++) {
        sum += table.value(row, column);
      }
      if (Math.abs(table.value(last, column) - sum) > 1e-3 * Math.abs(sum)) {
        return false;
      }
      allZero &= sum == 0;
    }
    return last > 2 && !allZero;
  }
}
