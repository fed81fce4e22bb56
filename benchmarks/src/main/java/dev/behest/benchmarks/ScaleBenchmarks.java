package dev.behest.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.FormatMethod;
import dev.behest.benchmarks.programs.Crowd;
import dev.behest.benchmarks.programs.FeatureSearch;
import dev.behest.benchmarks.programs.Graph;
import dev.behest.benchmarks.programs.Iterations;
import dev.behest.benchmarks.programs.Rounds;
import dev.behest.benchmarks.programs.TaskBench;
import dev.behest.benchmarks.programs.TimedWaits;
import dev.behest.protocol.Traffic;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Behest alone, with wider graphs, more clients, larger values and more orders. */
final class ScaleBenchmarks {
  private static final int TASKS_A_ROUND = 400;
  private static final double TASK_SECONDS = 1e-3;

  private final Launcher launcher;

  ScaleBenchmarks(Launcher launcher) {
    this.launcher = launcher;
  }

  void graphs(int width) throws IOException, InterruptedException {
    int turns = (int) (TASK_SECONDS / turnSeconds());
    int steps = Math.max(10, TASKS_A_ROUND / width);
    print("| Graph, %d wide | Efficiency with tasks of 1 ms |%n| --- | --- |", width);
    try {
      List<String> onCluster = List.of("--server", launcher.startCluster(2));
      for (Graph graph : Graph.values()) {
        int tasks = IntStream.range(0, steps).map(step -> graph.tasks(step, width)).sum();
        String output =
            launcher.run(
                onCluster, TaskBench.class, graph.name(), "" + width, "" + steps, "" + turns);
        double seconds = Benchmarks.median(Rounds.seconds(output, "" + tasks));
        print("| %s | %.2f |", PeerBenchmarks.nameOf(graph), tasks * TASK_SECONDS / 2 / seconds);
      }
    } finally {
      launcher.stopAll();
    }
  }

  /** The clusters that only wait run side by side, once all have warmed up. */
  void clients() throws IOException, InterruptedException {
    Map<Integer, Process> runs = new LinkedHashMap<>();
    for (int clients : List.of(1, 2, 3, 5, 10)) {
      Process run = launcher.open(true, onClients(clients), TimedWaits.class, List.of());
      var _ = secondsOf(run, TimedWaits.LEAVES);
      runs.put(clients, run);
    }
    for (Process run : runs.values()) {
      run.getOutputStream().close();
      // So that each has spread its first orders before the next does.
      Thread.sleep(1_000);
    }
    print("| Clients | Seconds | Growth of time × clients |%n| --- | --- | --- |");
    double alone = 0;
    for (Map.Entry<Integer, Process> run : runs.entrySet()) {
      double seconds = secondsOf(run.getValue(), TimedWaits.LEAVES);
      alone = run.getKey() == 1 ? seconds : alone;
      double growth = seconds * run.getKey() / alone - 1;
      print("| %d | %.2f | %+.2f%% |", run.getKey(), seconds, 100 * growth);
    }
    launcher.stopAll();

    int cores = Runtime.getRuntime().availableProcessors();
    print(
        "%n| Columns | 1 client (s) | %d clients (s) | Speed-up |%n| --- | --- | --- | --- |",
        cores);
    for (int columns = 23; columns <= 25; columns++) {
      String one = launcher.run(onClients(1), FeatureSearch.class, "" + columns);
      String all = launcher.run(onClients(cores), FeatureSearch.class, "" + columns);
      String answer = FeatureSearch.ANSWERS.get(columns);
      double slow = Benchmarks.median(Rounds.seconds(one, requireNonNull(answer)));
      double fast = Benchmarks.median(Rounds.seconds(all, answer));
      print("| %d | %.2f | %.2f | %.2f |", columns, slow, fast, slow / fast);
    }
  }

  void gigabyte() throws IOException, InterruptedException {
    try {
      double seconds = secondsOf(launcher.openOnCluster(2, Iterations.class), Iterations.ROUNDS);
      Traffic traffic = launcher.traffic();
      print(
          "%d rounds over 1 GB take %.1f s. It is encoded %d and hashed %d times.",
          Iterations.ROUNDS,
          seconds,
          traffic.encoded() / Iterations.BYTES,
          traffic.hashed() / Iterations.BYTES);
    } finally {
      launcher.stopAll();
    }
  }

  void crowd() throws IOException, InterruptedException {
    try {
      long pid = launcher.startServer("-J-Xmx1g", "-J-XX:+ExitOnOutOfMemoryError").pid();
      print(
          "%s",
          launcher.java(
              List.of(), Crowd.class, Launcher.ADDRESS, "" + launcher.keyFile(), "" + pid));
    } finally {
      launcher.stopAll();
    }
  }

  /** The program prints a count and its seconds. */
  private double secondsOf(Process program, int count) throws IOException {
    String line = program.inputReader().readLine();
    if (line == null || !line.startsWith(count + " ")) {
      throw new IllegalStateException("Expected " + count + ", not " + line + launcher.errors());
    }
    return Double.parseDouble(line.substring(line.indexOf(' ')));
  }

  private double turnSeconds() throws IOException, InterruptedException {
    return Benchmarks.median(Rounds.seconds(launcher.java(List.of(), TaskBench.Alone.class), "1"))
        / TaskBench.Alone.TURNS;
  }

  private static List<String> onClients(int clients) {
    return List.of("--clients", "" + clients, "--slots", "1");
  }

  @FormatMethod
  private static void print(String form, Object... values) {
    System.out.println(String.format(Locale.ROOT, form, values));
  }
}
