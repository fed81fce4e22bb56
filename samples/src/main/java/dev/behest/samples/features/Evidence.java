package dev.behest.samples.features;

/**
 * What each column says about each row, worked out once for all subsets.
 *
 * <p>A <em>margin</em> is the log-likelihood of a row's own class less that of one rival class,
 * with the row left out of training. Naive Bayes makes it a sum: one term from the priors and one
 * from each column of the subset. A row is classified correctly when all its margins are positive.
 *
 * <p>The terms are held in fixed point, each margin at the finest scale that cannot overflow. Sums
 * of integers are exact, so an answer does not depend on how the search is split, and a device
 * needs no doubles.
 */
public final class Evidence {
  /** With {@link #MAX_WIDTH}, this keeps the sum of all subsets' values inside a long. */
  static final int MAX_COLUMNS = 40;

  static final int MAX_WIDTH = 1_000_000;

  private final int rows;

  /** Indexed by {@code rival * rows + row}, as is each array of {@link #terms}. */
  private final long[] priors;

  private final long[][] terms;

  private Evidence(int rows, int columns, int width) {
    this.rows = rows;
    this.priors = new long[width];
    this.terms = new long[columns][width];
  }

  /** Trains on {@code table}, leaving out each row in turn. */
  public static Evidence of(Table table) {
    int rows = table.rows();
    int classes = table.classes().size();
    int[] sizes = table.classSizes();
    var columns = new ColumnModel[table.features().size()];
    for (int column = 0; column < columns.length; column++) {
      columns[column] = new ColumnModel(table, column);
    }

    var evidence = new Evidence(rows, columns.length, rows * (classes - 1));
    double[] own = new double[columns.length];
    double[] margin = new double[columns.length];
    for (int row = 0; row < rows; row++) {
      int label = table.label(row);
      if (sizes[label] == 1) {
        continue; // Left out, its class is unknown. Margins of zero count it as wrong.
      }
      for (int column = 0; column < columns.length; column++) {
        own[column] = columns[column].logLikelihood(row, label);
      }
      for (int rival = 0; rival < classes - 1; rival++) {
        int other = rival < label ? rival : rival + 1;
        for (int column = 0; column < columns.length; column++) {
          margin[column] = own[column] - columns[column].logLikelihood(row, other);
        }
        double prior = StrictMath.log((sizes[label] - 1.0) / sizes[other]);
        evidence.set(rival * rows + row, prior, margin);
      }
    }
    return evidence;
  }

  private void set(int at, double prior, double[] margin) {
    double bound = Math.abs(prior);
    for (double term : margin) {
      bound += Math.abs(term);
    }
    int scale = 61 - Math.getExponent(bound);
    priors[at] = (long) Math.scalb(prior, scale);
    for (int column = 0; column < margin.length; column++) {
      terms[column][at] = (long) Math.scalb(margin[column], scale);
    }
  }

  /** One more than the largest mask: the end of the range to search. */
  public long masks() {
    return 1L << columns();
  }

  int columns() {
    return terms.length;
  }

  int rows() {
    return rows;
  }

  /** How many margins a subset has: one for each row and rival class. */
  int width() {
    return priors.length;
  }

  /** Returns what one column adds to each margin. */
  long[] terms(int column) {
    return terms[column].clone();
  }

  int correctRows(long mask) {
    long[] margins = margins(mask);
    int correct = 0;
    for (int row = 0; row < rows; row++) {
      boolean beatsAll = true;
      for (int at = row; at < margins.length; at += rows) {
        beatsAll &= margins[at] > 0;
      }
      correct += beatsAll ? 1 : 0;
    }
    return correct;
  }

  /** Returns the margins of one subset. */
  long[] margins(long mask) {
    long[] margins = priors.clone();
    for (long rest = mask; rest != 0; rest &= rest - 1) {
      long[] column = terms[Long.numberOfTrailingZeros(rest)];
      for (int at = 0; at < margins.length; at++) {
        margins[at] += column[at];
      }
    }
    return margins;
  }

  /** Returns {@code base} plus each subset of a range of columns, end to end in order of mask. */
  long[] partialSums(long[] base, int fromColumn, int toColumn) {
    int width = width();
    int masks = 1 << (toColumn - fromColumn);
    long[] sums = new long[masks * width];
    System.arraycopy(base, 0, sums, 0, width);
    for (int mask = 1; mask < masks; mask++) {
      long[] lowest = terms[fromColumn + Integer.numberOfTrailingZeros(mask)];
      int rest = mask & (mask - 1);
      for (int at = 0; at < width; at++) {
        sums[mask * width + at] = sums[rest * width + at] + lowest[at];
      }
    }
    return sums;
  }
}
