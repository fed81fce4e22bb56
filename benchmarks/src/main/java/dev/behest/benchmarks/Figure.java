package dev.behest.benchmarks;

/** One cell of the table. A bound is the least that a run would have taken, which was cut off. */
record Figure(double value, boolean isBound) {
  static final Figure UNSUPPORTED = new Figure(Double.NaN, false);

  static Figure of(double value) {
    return new Figure(value, false);
  }

  boolean isKnown() {
    return !Double.isNaN(value);
  }

  String format(Measure measure) {
    return isKnown() ? (isBound ? "over " : "") + measure.format(value) : "cannot";
  }
}
