package dev.behest.samples.features;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Rows of measurements, each with a class. */
public final class Table {
  private final List<String> features;
  private final List<String> classes;
  private final double[][] values;
  private final int[] labels;

  /** {@code values} is by row, then column. {@code labels} are indices into {@code classes}. */
  Table(List<String> features, List<String> classes, double[][] values, int[] labels) {
    this.features = List.copyOf(features);
    this.classes = List.copyOf(classes);
    this.values = values;
    this.labels = labels;
  }

  /** Returns the first {@code columns} features of the bundled {@code wdbc.csv}. */
  public static Table bundled(int columns) {
    return TableReader.read(bundledSheet(), columns, null, null);
  }

  static Sheet bundledSheet() {
    return Sheet.read(
        "wdbc.csv",
        () -> {
          try (var in = Table.class.getResourceAsStream("wdbc.csv")) {
            return Objects.requireNonNull(in, "wdbc.csv is not bundled").readAllBytes();
          }
        });
  }

  int rows() {
    return labels.length;
  }

  List<String> features() {
    return features;
  }

  /** The names of the columns in a subset. */
  public List<String> features(long mask) {
    return IntStream.range(0, features.size())
        .filter(column -> (mask >> column & 1) != 0)
        .mapToObj(features::get)
        .toList();
  }

  List<String> classes() {
    return classes;
  }

  int[] classSizes() {
    int[] sizes = new int[classes.size()];
    for (int label : labels) {
      sizes[label]++;
    }
    return sizes;
  }

  double value(int row, int column) {
    return values[row][column];
  }

  int label(int row) {
    return labels[row];
  }
}
