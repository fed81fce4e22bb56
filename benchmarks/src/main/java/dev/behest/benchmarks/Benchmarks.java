package dev.behest.benchmarks;

import dev.behest.benchmarks.programs.Clustering;
import dev.behest.benchmarks.programs.FeatureSearch;
import dev.behest.benchmarks.programs.NestedOrders;
import dev.behest.benchmarks.programs.Rounds;
import dev.behest.benchmarks.programs.Shapes;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Runs the benchmarks one at a time. A wrong answer or order count ends the run with an error. */
public final class Benchmarks {
  private static final List<String> ALL =
      List.of(
          "features",
          "recording",
          "kmeans",
          "nested",
          "peers",
          "graphs",
          "clients",
          "gigabyte",
          "crowd",
          "data",
          "predictions",
          "moves",
          "portions");

  /** The contestants take turns, so that a slow spell of the machine hits both. */
  private static final int TURNS = 5;

  private static final String FEATURES_ANSWER =
      Objects.requireNonNull(FeatureSearch.ANSWERS.get(FeatureSearch.COLUMNS));
  private static final String WIDTH = "width=";

  private static final String FIB_ANSWER = "2178309";

  private final Launcher launcher;

  private Benchmarks(Launcher launcher) {
    this.launcher = launcher;
  }

  /** Takes the repository's root, then the names of the benchmarks to run, or none for all. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> words = List.of(args).subList(1, args.length);
    List<String> filters = PeerBenchmarks.filters();
    for (String word : words) {
      if (!ALL.contains(word)
          && !filters.contains(word)
          && !Shapes.NAMES.contains(word)
          && !DataBenchmarks.NAMES.contains(word)
          && !word.matches(WIDTH + "[1-9]\\d{0,5}")) {
        throw new IllegalArgumentException(
            word + " is not one of " + ALL + ", " + DataBenchmarks.NAMES + " or " + filters);
      }
    }
    List<String> names = words.isEmpty() ? ALL : words;
    System.out.printf(
        "JDK %s, %d cores%n%n", Runtime.version(), Runtime.getRuntime().availableProcessors());
    try (Launcher launcher = new Launcher(Path.of(args[0]))) {
      Benchmarks benchmarks = new Benchmarks(launcher);
      if (names.contains("portions")) {
        new PortionBenchmarks(launcher).run();
      }
      if (names.contains("peers") || names.stream().anyMatch(filters::contains)) {
        PeerBenchmarks.run(launcher, names);
      }
      if (names.contains("data") || names.stream().anyMatch(DataBenchmarks.NAMES::contains)) {
        new DataBenchmarks(launcher).run(names);
      }
      if (names.contains("predictions")) {
        new PlanBenchmarks(launcher).predictions(names);
      }
      if (names.contains("moves")) {
        new PlanBenchmarks(launcher).moves();
      }
      scale(new ScaleBenchmarks(launcher), names);
      List<String> others =
          Stream.of("features", "recording", "kmeans", "nested").filter(names::contains).toList();
      if (!others.isEmpty()) {
        System.out.printf(
            "| Measure | Behest | Baseline | Ratio | Target | Met |%n%s|%n", "| --- ".repeat(6));
      }
      for (String name : others) {
        switch (name) {
          case "features" -> benchmarks.features();
          case "recording" -> benchmarks.recording();
          case "kmeans" -> benchmarks.kmeans();
          default -> benchmarks.nested();
        }
      }
    }
  }

  private static void scale(ScaleBenchmarks scale, List<String> names)
      throws IOException, InterruptedException {
    int width =
        names.stream()
            .filter(name -> name.startsWith(WIDTH))
            .mapToInt(name -> Integer.parseInt(name.substring(WIDTH.length())))
            .findFirst()
            .orElse(8);
    for (String name : names) {
      switch (name) {
        case "graphs" -> scale.graphs(width);
        case "clients" -> scale.clients();
        case "gigabyte" -> scale.gigabyte();
        case "crowd" -> scale.crowd();
        default -> {
          continue;
        }
      }
      System.out.println();
    }
  }

  private void features() throws IOException, InterruptedException {
    List<Double> behest = new ArrayList<>();
    List<Double> pool = new ArrayList<>();
    List<Double> coldBehest = new ArrayList<>();
    List<Double> coldPool = new ArrayList<>();
    for (int turn = 0; turn < TURNS; turn++) {
      String ours = launcher.run(List.of(), FeatureSearch.class);
      launcher.checkOrders(Rounds.COUNT * FeatureSearch.orders(), 1);
      String theirs = launcher.java(List.of(), FeatureSearch.OnPool.class);
      behest.addAll(Rounds.seconds(ours, FEATURES_ANSWER));
      pool.addAll(Rounds.seconds(theirs, FEATURES_ANSWER));
      coldBehest.add(Rounds.firstSeconds(ours));
      coldPool.add(Rounds.firstSeconds(theirs));
    }
    double ratio = median(behest) / median(pool);
    row(
        "Main job, 25 columns",
        "%.2f s",
        median(behest),
        "ForkJoinPool",
        median(pool),
        ratio,
        "at most 1.05",
        ratio <= 1.05);
    rowWithoutTarget("Its first round, cold", median(coldBehest), "ForkJoinPool", median(coldPool));
  }

  /** The difference is less than the machine's noise, so this takes more turns. */
  private void recording() throws IOException, InterruptedException {
    List<List<Double>> warm = List.of(new ArrayList<>(), new ArrayList<>());
    List<List<Double>> cold = List.of(new ArrayList<>(), new ArrayList<>());
    for (int turn = 0; turn < 6 * TURNS; turn++) {
      int isOff = (turn + 1) / 2 % 2;
      String output =
          launcher.run(
              List.of("-Dbehest.record=" + (isOff == 1 ? "never" : "always")), FeatureSearch.class);
      warm.get(isOff).addAll(Rounds.seconds(output, FEATURES_ANSWER));
      cold.get(isOff).add(Rounds.firstSeconds(output));
    }
    double with = median(warm.get(0));
    double without = median(warm.get(1));
    row(
        "Main job, recorded",
        "%.3f s",
        with,
        "Unrecorded",
        without,
        with / without,
        "under 1.02",
        with / without < 1.02);
    rowWithoutTarget(
        "Its first round, cold", median(cold.get(0)), "Unrecorded", median(cold.get(1)));
  }

  /** The serial run comes first and once, and gives the answer that the others must match. */
  private void kmeans() throws IOException, InterruptedException {
    String plain = launcher.java(List.of(), Clustering.class);
    String answer = Rounds.firstAnswer(plain);
    List<Double> serial = Rounds.seconds(plain, answer);
    List<Double> behest = new ArrayList<>();
    List<Double> pool = new ArrayList<>();
    for (int turn = 0; turn < TURNS; turn++) {
      behest.addAll(Rounds.seconds(launcher.run(List.of(), Clustering.class), answer));
      launcher.checkOrders(Rounds.COUNT * Clustering.ORDERS, 1);
      pool.addAll(Rounds.seconds(launcher.java(List.of(), Clustering.OnPool.class), answer));
    }
    double ratio = median(behest) / median(pool);
    row(
        "K-means",
        "%.2f s",
        median(behest),
        "ForkJoinPool",
        median(pool),
        ratio,
        "at most 1.10",
        ratio <= 1.10);
    rowWithoutTarget("K-means, beside serial", median(behest), "Plain java", median(serial));
  }

  private void nested() throws IOException, InterruptedException {
    List<Double> behest = new ArrayList<>();
    List<Double> pool = new ArrayList<>();
    for (int turn = 0; turn < TURNS; turn++) {
      behest.addAll(Rounds.seconds(launcher.run(List.of(), NestedOrders.class), FIB_ANSWER));
      launcher.checkOrders(Rounds.COUNT * NestedOrders.CALLS, 1);
      pool.addAll(Rounds.seconds(launcher.java(List.of(), NestedOrders.OnPool.class), FIB_ANSWER));
    }
    double order = median(behest) * 1e9 / NestedOrders.CALLS;
    double task = median(pool) * 1e9 / NestedOrders.CALLS;
    row(
        "One nested order",
        "%.1f ns",
        order,
        "ForkJoin task",
        task,
        order / task,
        "at most 5",
        order / task <= 5);
  }

  static double median(List<Double> values) {
    return values.stream().sorted().toList().get(values.size() / 2);
  }

  private static void rowWithoutTarget(
      String measure, double behest, String peer, double baseline) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f s | %s: %.2f s | %.2f | none | |%n",
        measure,
        behest,
        peer,
        baseline,
        behest / baseline);
  }

  private static void row(
      String measure,
      String unit,
      double behest,
      String peer,
      double baseline,
      double ratio,
      String target,
      boolean met) {
    System.out.printf(
        Locale.ROOT,
        "| %s | " + unit + " | %s: " + unit + " | %.3f | %s | %s |%n",
        measure,
        behest,
        peer,
        baseline,
        ratio,
        target,
        met ? "yes" : "NO");
  }
}
