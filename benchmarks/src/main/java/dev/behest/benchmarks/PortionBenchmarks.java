package dev.behest.benchmarks;

import dev.behest.benchmarks.portions.Contestant;
import dev.behest.benchmarks.portions.Contestant.Round;
import dev.behest.benchmarks.portions.Handwork;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The samples with P portions: Behest beside hand-written OpenCL, Aparapi and parallel streams. */
final class PortionBenchmarks {
  private enum Form {
    STREAM,
    HAND,
    APARAPI,
    OPENCL,
    JAVA,
    AUTO
  }

  /** The samples' defaults, but for the main job, which is one of the next two. */
  private static final List<String> SAMPLES =
      List.of(
          "nbody 8192 10",
          "mandelbrot 2048 1000",
          "matrix 1024",
          "heat 1024 1000",
          "letters 20 20");

  private static final List<String> ON_A_GPU = List.of("features 30", "nbody 131072 1");
  private static final List<String> ON_A_CPU = List.of("features 25");

  /** The contestants take turns, so that a slow spell of the machine hits all. */
  private static final int TURNS_ON_A_CPU = 7;

  private static final int TURNS_ON_A_GPU = 3;

  private static final List<String> JVM_OPTIONS = List.of("--enable-native-access=ALL-UNNAMED");

  /** Aparapi lets the driver fuse multiplications with additions. */
  private static final double APARAPI_TOLERANCE = 1e-4;

  private final Launcher launcher;
  private final List<Double> toHand = new ArrayList<>();
  private final List<Double> toAparapi = new ArrayList<>();

  PortionBenchmarks(Launcher launcher) {
    this.launcher = launcher;
  }

  void run() throws IOException, InterruptedException {
    String device = launcher.java(JVM_OPTIONS, Handwork.class);
    System.out.printf(
        "%s. Times are in ms, and ratios are speeds.%n%n| Sample | Stream | By hand | Aparapi |"
            + " `opencl` | `java` | `auto` | `opencl` to stream | to hand | to Aparapi | `auto` to the better |%n%s|%n",
        device, "| --- ".repeat(11));
    for (String sample :
        Stream.concat((device.startsWith("GPU") ? ON_A_GPU : ON_A_CPU).stream(), SAMPLES.stream())
            .toList()) {
      row(sample, device.startsWith("GPU") ? TURNS_ON_A_GPU : TURNS_ON_A_CPU);
    }
    System.out.printf(
        Locale.ROOT,
        "| Geometric mean %s| %.2f | %.2f | |%n%n* Its result is not Java's.%n%n",
        "| ".repeat(7),
        geometricMean(toHand),
        geometricMean(toAparapi));
  }

  private void row(String sample, int turns) throws IOException {
    List<Entrant> entrants = new ArrayList<>();
    for (Form form : Form.values()) {
      entrants.add(new Entrant(form, sample));
    }
    for (int turn = 0; turn < turns; turn++) {
      for (Entrant entrant : entrants) {
        entrant.takeTurn();
      }
    }
    launcher.stopAll();

    Map<Form, Double> millis = new EnumMap<>(Form.class);
    StringBuilder line = new StringBuilder("| " + sample + " |");
    List<Round> longest = List.of();
    for (Entrant entrant : entrants) {
      boolean isAparapi = entrant.form == Form.APARAPI;
      boolean isExact =
          agree(
              entrant.rounds,
              longest,
              isAparapi ? APARAPI_TOLERANCE : -1,
              entrant.form + " " + sample);
      longest = !isAparapi && entrant.rounds.size() > longest.size() ? entrant.rounds : longest;
      millis.put(entrant.form, entrant.medianMillis());
      line.append(
          String.format(Locale.ROOT, " %,.1f%s |", entrant.medianMillis(), isExact ? "" : "*"));
    }
    toHand.add(speed(Form.OPENCL, Form.HAND, millis));
    toAparapi.add(speed(Form.OPENCL, Form.APARAPI, millis));
    System.out.printf(
        Locale.ROOT,
        "%s %.1f | %.2f | %.2f | %.2f |%n",
        line,
        speed(Form.OPENCL, Form.STREAM, millis),
        toHand.getLast(),
        toAparapi.getLast(),
        Math.min(speed(Form.AUTO, Form.JAVA, millis), speed(Form.AUTO, Form.OPENCL, millis)));
  }

  /** A contestant's process, warmed up. */
  private final class Entrant {
    final Form form;
    final List<Round> rounds = new ArrayList<>();
    private final Process process;
    private final int warmUpRounds;

    Entrant(Form form, String sample) throws IOException {
      this.form = form;
      String name = form.name().toLowerCase(Locale.ROOT);
      boolean isBehest = form.compareTo(Form.OPENCL) >= 0;
      process =
          launcher.open(
              isBehest,
              isBehest ? List.of("--device", name) : JVM_OPTIONS,
              Contestant.class,
              List.of((name + " " + sample).split(" ", -1)));
      readTurn();
      warmUpRounds = rounds.size();
    }

    void takeTurn() throws IOException {
      process.getOutputStream().write('\n');
      process.getOutputStream().flush();
      readTurn();
    }

    private void readTurn() throws IOException {
      if (!rounds.addAll(Round.read(process.inputReader()))) {
        throw new IllegalStateException(form + " has failed:\n" + launcher.errors());
      }
    }

    double medianMillis() {
      return Benchmarks.median(
          rounds.stream().skip(warmUpRounds).map(round -> round.nanos() / 1e6).toList());
    }
  }

  /**
   * Returns whether all rounds that both have run are the same. Throws if they are not even near.
   */
  private static boolean agree(
      List<Round> rounds, List<Round> expected, double tolerance, String what) {
    boolean isExact = true;
    for (int i = 0; i < Math.min(rounds.size(), expected.size()); i++) {
      if (rounds.get(i).digest() != expected.get(i).digest()) {
        isExact = false;
        if (!(Math.abs(rounds.get(i).sum() / expected.get(i).sum() - 1) <= tolerance)) {
          throw new IllegalStateException(
              what + " gave " + rounds.get(i) + ", not " + expected.get(i));
        }
      }
    }
    return isExact;
  }

  private static double speed(Form of, Form to, Map<Form, Double> millis) {
    return Objects.requireNonNull(millis.get(to)) / Objects.requireNonNull(millis.get(of));
  }

  private static double geometricMean(List<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
