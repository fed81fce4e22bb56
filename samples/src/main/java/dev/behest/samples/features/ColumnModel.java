package dev.behest.samples.features;

import java.math.BigDecimal;
import java.util.Arrays;

/**
 * One column's Gaussian for each class. The sums are exact, so taking a row out of them loses
 * nothing to cancellation, and the order of the rows cannot break a tie.
 */
final class ColumnModel {
  private static final double VARIANCE_FLOOR = 1e-9;

  private final Table table;
  private final BigDecimal[] values;
  private final Moments[] byClass;
  private final double leastVariance;

  ColumnModel(Table table, int column) {
    this.table = table;
    values = new BigDecimal[table.rows()];
    byClass = new Moments[table.classes().size()];
    Arrays.fill(byClass, Moments.NONE);
    Moments overall = Moments.NONE;
    for (int row = 0; row < values.length; row++) {
      values[row] = BigDecimal.valueOf(table.value(row, column));
      byClass[table.label(row)] = byClass[table.label(row)].with(values[row]);
      overall = overall.with(values[row]);
    }
    leastVariance = VARIANCE_FLOOR * overall.variance();
  }

  /** The log-likelihood, up to a constant, of a row under a class that was trained without it. */
  double logLikelihood(int row, int label) {
    if (leastVariance == 0) {
      return 0; // A constant column favours no class.
    }
    BigDecimal value = values[row];
    Moments others = label == table.label(row) ? byClass[label].without(value) : byClass[label];
    double variance = Math.max(others.variance(), leastVariance);
    double distance = others.fromMean(value);
    return -0.5 * (StrictMath.log(variance) + distance * distance / variance);
  }

  private record Moments(long count, BigDecimal sum, BigDecimal squares) {
    static final Moments NONE = new Moments(0, BigDecimal.ZERO, BigDecimal.ZERO);

    Moments with(BigDecimal x) {
      return new Moments(count + 1, sum.add(x), squares.add(x.multiply(x)));
    }

    Moments without(BigDecimal x) {
      return new Moments(count - 1, sum.subtract(x), squares.subtract(x.multiply(x)));
    }

    double fromMean(BigDecimal x) {
      return x.multiply(BigDecimal.valueOf(count)).subtract(sum).doubleValue() / count;
    }

    double variance() {
      BigDecimal spread = squares.multiply(BigDecimal.valueOf(count)).subtract(sum.multiply(sum));
      return spread.doubleValue() / ((double) count * count);
    }
  }
}
