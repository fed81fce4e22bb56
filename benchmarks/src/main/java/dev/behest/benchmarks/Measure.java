package dev.behest.benchmarks;

import java.util.Locale;

/** A row of the table. Less is better, but for throughput. */
enum Measure {
  THROUGHPUT("Empty orders a second", "%,.0f", 8),
  ROUND_TRIP("Round trip (µs)", "%,.0f", 1 / 1.5),
  CHAIN("Chain of 1,000 (µs a link)", "%,.1f", 10),
  GRAIN("METG(50%), stencil (ms)", "%,.3f", 3),
  BROADCAST("64 MB summed by 100 orders (s)", "%.2f", 1 / 1.25),
  HAND_OVER("64 MB from client to client (MB/s)", "%,.0f", 0),
  FIB_18("fib(18) (ms)", "%,.1f", 100),
  FIB_30("fib(30) (ms)", "%,.0f", 100),
  COLD_START("Cold start with two workers (s)", "%.2f", 1),
  COLD_MEMORY("Idle worker, cold (MiB)", "%,.0f", 0),
  WARM_MEMORY("Idle worker, warm (MiB)", "%,.0f", 0),
  IDLE_CPU("Idle worker (% of a core)", "%.1f", 0);

  final String title;

  /** How many times as good as the best peer Behest should be, or 0 if its target is another. */
  final double target;

  private final String form;

  Measure(String title, String form, double target) {
    this.title = title;
    this.form = form;
    this.target = target;
  }

  String format(double value) {
    return String.format(Locale.ROOT, form, value);
  }

  /** How many times as good the first value is as the second. */
  double advantage(double ours, double theirs) {
    return this == THROUGHPUT ? ours / theirs : theirs / ours;
  }
}
