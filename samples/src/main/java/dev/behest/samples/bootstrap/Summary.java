package dev.behest.samples.bootstrap;

import java.util.ArrayList;
import java.util.List;

/** The values so far, with their running mean and variance by Welford's method. */
final class Summary {
  private final List<Double> values = new ArrayList<>();
  private double mean;
  private double squaredDeviations;

  void add(double value) {
    values.add(value);
    double deviation = value - mean;
    mean += deviation / values.size();
    squaredDeviations += deviation * (value - mean);
  }

  double mean() {
    return mean;
  }

  double standardDeviation() {
    return Math.sqrt(squaredDeviations / (values.size() - 1));
  }

  /** Interpolates between the two nearest values, as R and NumPy do by default. */
  double quantile(double share) {
    List<Double> sorted = values.stream().sorted().toList();
    double rank = share * (sorted.size() - 1);
    double below = sorted.get((int) Math.floor(rank));
    double above = sorted.get((int) Math.ceil(rank));
    return below + (rank - Math.floor(rank)) * (above - below);
  }
}
