package dev.behest.samples.features;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** The definition, followed word for word: trains afresh for each subset and row. */
final class NaiveBayes {
  private NaiveBayes() {}

  static int correctRows(Table table, long mask) {
    int correct = 0;
    for (int row = 0; row < table.rows(); row++) {
      double own = score(table, mask, row, table.label(row));
      boolean wins = true;
      for (int label = 0; label < table.classes().size(); label++) {
        wins &= label == table.label(row) || own > score(table, mask, row, label);
      }
      correct += wins ? 1 : 0;
    }
    return correct;
  }

  private static double score(Table table, long mask, int row, int label) {
    IntPredicate trains = other -> other != row && table.label(other) == label;
    long count = IntStream.range(0, table.rows()).filter(trains).count();
    if (count == 0) {
      return Double.NEGATIVE_INFINITY;
    }
    double score = Math.log(count / (table.rows() - 1.0));
    for (int column = 0; column < table.features().size(); column++) {
      double overall = variance(values(table, column, _ -> true));
      if ((mask >> column & 1) != 0 && overall > 0) {
        double[] values = values(table, column, trains);
        double variance = Math.max(variance(values), 1e-9 * overall);
        double distance = table.value(row, column) - mean(values);
        score -= 0.5 * Math.log(2 * Math.PI * variance) + distance * distance / (2 * variance);
      }
    }
    return score;
  }

  private static double[] values(Table table, int column, IntPredicate rows) {
    return IntStream.range(0, table.rows())
        .filter(rows)
        .mapToDouble(row -> table.value(row, column))
        .toArray();
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double variance(double[] values) {
    double mean = mean(values);
    return mean(Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray());
  }
}
