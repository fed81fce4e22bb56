package dev.behest.benchmarks;

import dev.behest.benchmarks.Conversation.NoFigure;
import dev.behest.benchmarks.drivers.Driver;
import dev.behest.benchmarks.drivers.Work;
import dev.behest.protocol.Traffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Takes one runtime's column of the table. */
final class Entry {
  private static final int STARTS = 3;
  private static final long VALUE_BYTES = (long) Double.BYTES * Work.NUMBERS;

  /** For a runtime to notice that it is idle, and then to be watched. */
  private static final Duration REST = Duration.ofSeconds(6);

  private interface Trial {
    double run() throws IOException, InterruptedException, NoFigure;
  }

  private final Peer peer;
  private final Launcher launcher;
  private final Set<Measure> wanted;
  private final Map<Measure, Figure> figures = new EnumMap<>(Measure.class);
  private boolean isStuck;

  Entry(Peer peer, Launcher launcher, Set<Measure> wanted) {
    this.peer = peer;
    this.launcher = launcher;
    this.wanted = wanted;
  }

  Map<Measure, Figure> take() throws IOException, InterruptedException {
    take(Measure.COLD_START, 1, this::coldStartSeconds);
    try {
      Conversation driver = new Conversation(launcher, peer.start(launcher));
      Trials trials = new Trials(driver);
      take(Measure.COLD_MEMORY, 1, () -> idleMebibytes(driver));
      take(Measure.THROUGHPUT, 1, trials::ordersASecond);
      take(Measure.ROUND_TRIP, 1e6, trials::roundTripSeconds);
      take(Measure.CHAIN, 1e6, trials::linkSeconds);
      take(Measure.GRAIN, 1e3, trials::grainSeconds);
      take(Measure.WARM_MEMORY, 1, () -> idleMebibytes(driver));
      take(Measure.IDLE_CPU, 100, () -> idleLoad(driver));
      take(Measure.BROADCAST, 1, () -> moving(trials, trials::broadcastSeconds, Driver.WORKERS));
      take(
          Measure.HAND_OVER,
          1,
          () -> VALUE_BYTES / 1e6 / moving(trials, trials::handOverSeconds, 1));
      // Last, as some never come back from it.
      take(Measure.FIB_18, 1e3, () -> trials.fibSeconds(18, 2_584));
      take(Measure.FIB_30, 1e3, () -> trials.fibSeconds(30, 832_040));
      return figures;
    } finally {
      launcher.stopAll();
    }
  }

  private void take(Measure measure, double scale, Trial trial)
      throws IOException, InterruptedException {
    if (!wanted.contains(measure)) {
      return;
    }
    Figure figure;
    try {
      if (isStuck) {
        throw new NoFigure(true);
      }
      figure = Figure.of(scale * trial.run());
    } catch (NoFigure none) {
      isStuck = none.isLate;
      if (isStuck && measure != Measure.FIB_18 && measure != Measure.FIB_30) {
        throw new IllegalStateException(peer.title() + " hangs:\n" + launcher.errors(), none);
      }
      figure =
          isStuck
              ? new Figure(scale * Conversation.PATIENCE.toSeconds(), true)
              : Figure.UNSUPPORTED;
    }
    figures.put(measure, figure);
    System.err.printf("%s, %s: %s%n", peer.title(), measure.title, figure.format(measure));
  }

  /** Checks that Behest encodes each value once, and that each reader gets and decodes it once. */
  private double moving(Trials trials, Trial trial, int readers)
      throws IOException, InterruptedException, NoFigure {
    if (peer != Peer.BEHEST) {
      return trial.run();
    }
    Traffic before = launcher.traffic();
    int valuesBefore = trials.values();
    double figure = trial.run();
    Traffic after = launcher.traffic();
    long values = (long) trials.values() - valuesBefore;
    if ((after.encoded() - before.encoded()) / VALUE_BYTES != values
        || (after.fromClients() - before.fromClients()) / VALUE_BYTES != readers * values
        || (after.decoded() - before.decoded()) / VALUE_BYTES != readers * values
        || after.fromServer() != before.fromServer()) {
      throw new IllegalStateException(values + " values led from " + before + " to " + after);
    }
    return figure;
  }

  private double coldStartSeconds() throws IOException, InterruptedException, NoFigure {
    if (peer == Peer.BEHEST) {
      return new Starts(launcher).secondsToFirstResult(true, "--clients", "2");
    }
    List<Double> starts = new ArrayList<>();
    for (int i = 0; i < STARTS; i++) {
      long start = System.nanoTime();
      try {
        new Conversation(launcher, peer.start(launcher)).time("trips", 1, 0, 1);
        starts.add((System.nanoTime() - start) / 1e9);
      } finally {
        launcher.stopAll();
      }
    }
    return Benchmarks.median(starts);
  }

  private static double idleMebibytes(Conversation driver)
      throws IOException, InterruptedException, NoFigure {
    List<ProcessHandle> workers = workers(driver);
    Thread.sleep(REST);
    long most = 0;
    for (ProcessHandle worker : workers) {
      for (String line : Files.readAllLines(Path.of("/proc", "" + worker.pid(), "status"))) {
        if (line.startsWith("VmRSS:")) {
          most = Math.max(most, Long.parseLong(line.replaceAll("\\D", "")));
        }
      }
    }
    return most / 1024.0;
  }

  private static double idleLoad(Conversation driver)
      throws IOException, InterruptedException, NoFigure {
    List<ProcessHandle> workers = workers(driver);
    Thread.sleep(REST);
    long before = cpuNanos(workers);
    Thread.sleep(REST);
    return (double) (cpuNanos(workers) - before) / workers.size() / REST.toNanos();
  }

  private static long cpuNanos(List<ProcessHandle> workers) {
    return workers.stream()
        .mapToLong(worker -> worker.info().totalCpuDuration().orElseThrow().toNanos())
        .sum();
  }

  private static List<ProcessHandle> workers(Conversation driver)
      throws IOException, InterruptedException, NoFigure {
    return Stream.of(driver.ask("pids", 0, 0).answer().split(","))
        .map(pid -> ProcessHandle.of(Long.parseLong(pid)).orElseThrow())
        .toList();
  }
}
