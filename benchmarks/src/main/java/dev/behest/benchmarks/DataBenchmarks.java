package dev.behest.benchmarks;

import static dev.behest.benchmarks.Network.CORE;
import static dev.behest.benchmarks.Network.UNLIMITED;

import dev.behest.benchmarks.programs.Compression;
import dev.behest.benchmarks.programs.Packages;
import dev.behest.benchmarks.programs.Strides;
import dev.behest.protocol.data.Directories;
import dev.behest.samples.compress.Compress;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** Each feature that moves data, beside the same run without it. Links are in MB a second. */
final class DataBenchmarks {
  static final List<String> NAMES =
      List.of("prefetch", "sites", "placement", "streaming", "compress");
  private static final int MB = 1_000_000;

  private final Launcher launcher;
  private long seed;

  DataBenchmarks(Launcher launcher) {
    this.launcher = launcher;
  }

  void run(List<String> names) throws IOException, InterruptedException {
    System.out.printf(
        "| Measure | With | Without | Figure | Target |%n| --- | --- | --- | --- | --- |%n");
    for (String name :
        NAMES.stream().filter(it -> names.contains(it) || names.contains("data")).toList()) {
      switch (name) {
        case "prefetch" -> prefetch();
        case "sites" -> sites();
        case "placement" -> placement();
        case "streaming" -> streaming();
        default -> compress();
      }
      Directories.delete(launcher.home().resolve("data"));
    }
    System.out.println();
  }

  private void prefetch() throws IOException, InterruptedException {
    int link = 50;
    String[] job = {
      files(2, 20 * MB).toString(), files(40, 20 * MB).toString(), "" + 20 * 1000 / link
    };
    double[] seconds = new double[2];
    for (int ahead : List.of(1, 0)) {
      try (Campus campus = new Campus(launcher, UNLIMITED, "--prefetch", "" + ahead)) {
        campus.addClient(CORE, link, 1);
        seconds[ahead] = campus.run(Packages.class, job)[0];
      }
    }
    double saved = 100 * (1 - seconds[1] / seconds[0]);
    row("Prefetch", seconds[1], seconds[0], "%.1f%% less".formatted(saved), "40%", saved >= 40);
  }

  private void sites() throws IOException, InterruptedException {
    int link = 10;
    String[] job = {
      files(12, 4 * MB).toString(), files(2, 80 * MB).toString(), "" + 80 * 1000 / link / 20
    };
    List<Double> seconds = new ArrayList<>();
    for (String policy : List.of("finish", "fifo")) {
      try (Campus campus = new Campus(launcher, UNLIMITED, "--policy", policy)) {
        for (String site : List.of(campus.network.site(link), campus.network.site(link))) {
          campus.addClient(site, UNLIMITED, 1);
          campus.addClient(site, UNLIMITED, 1);
        }
        seconds.add(campus.run(Packages.class, job)[0]);
      }
    }
    double gain = seconds.get(1) / seconds.get(0);
    row(
        "Two sites",
        seconds.get(0),
        seconds.get(1),
        "%.2f times".formatted(gain),
        "1.9",
        gain >= 1.9);
  }

  private void placement() throws IOException, InterruptedException {
    Path inputs = files(48, 8 * MB);
    String[] job = {files(12, 2 * MB).toString(), inputs.toString(), "200"};
    List<double[]> runs = new ArrayList<>();
    for (String policy : List.of("finish", "fifo")) {
      try (Campus campus = new Campus(launcher, UNLIMITED, "--policy", policy)) {
        for (int slowness : List.of(1, 1, 2, 3)) {
          campus.addClient(CORE, 10, slowness);
        }
        campus.scatter(Packages.list(inputs));
        runs.add(campus.run(Packages.class, job));
      }
    }
    double saved = 100 * (1 - runs.get(0)[1] / runs.get(1)[1]);
    row(
        "Placement: mean order time",
        runs.get(0)[1],
        runs.get(1)[1],
        "%.1f%% less".formatted(saved),
        "35%",
        saved >= 35);
    row(
        "Placement: the whole job",
        runs.get(0)[0],
        runs.get(1)[0],
        "%.1f%% less".formatted(100 * (1 - runs.get(0)[0] / runs.get(1)[0])),
        "",
        true);
  }

  private void streaming() throws IOException, InterruptedException {
    String warmUp = Packages.list(files(1, 50 * MB)).getFirst().toString();
    String file = Packages.list(files(1, 1000 * MB)).getFirst().toString();
    List<Integer> strides = List.of(40_000, 1_000_000);
    try (Campus campus = new Campus(launcher, UNLIMITED)) {
      campus.addClient(CORE, 50, 1);
      campus.run(Strides.class, warmUp, "40000", "streamed");
      Map<Integer, double[]> streamed = new LinkedHashMap<>();
      for (int stride : strides) {
        long before = campus.bytesFetched();
        double seconds = campus.run(Strides.class, file, "" + stride, "streamed")[0];
        streamed.put(stride, new double[] {seconds, (campus.bytesFetched() - before) / 10.0 / MB});
      }
      double copied = campus.run(Strides.class, file, "" + strides.getLast(), "copied")[0];
      streamed.forEach(
          (stride, it) ->
              row(
                  "Streaming: %,d bytes of each %,d".formatted(stride / 10, stride),
                  it[0],
                  copied,
                  "%.1f times; moves %.1f%%".formatted(copied / it[0], it[1]),
                  "4; 15%",
                  copied / it[0] >= 4 && it[1] <= 15));
    }
  }

  /** A client takes 2 MB a second, and the server's link carries 6. */
  private void compress() throws IOException, InterruptedException {
    Path inputs = text(60);
    double alone = compress(inputs, 1, true);
    double spread = compress(inputs, 5, true);
    double central = compress(inputs, 5, false);
    row(
        "Compress on five clients",
        spread,
        central,
        "%.2f times one client's %.1f s; %.2f without"
            .formatted(alone / spread, alone, alone / central),
        "4.5",
        alone / spread >= 4.5);
  }

  private double compress(Path inputs, int clients, boolean areSpread)
      throws IOException, InterruptedException {
    try (Campus campus = new Campus(launcher, 6)) {
      for (int i = 0; i < clients; i++) {
        campus.addClient(CORE, UNLIMITED, 1);
      }
      if (areSpread) {
        campus.scatter(Packages.list(inputs));
      }
      return campus.run(Compression.class, text(2 * clients).toString(), inputs.toString())[0];
    }
  }

  private Path text(int count) throws IOException {
    Path directory = newDirectory();
    for (int i = 0; i < count; i++) {
      Path made = Compress.generate((int) seed++, 2 * MB);
      Files.move(made, directory.resolve(made.getFileName()));
    }
    return directory;
  }

  private Path files(int count, int bytes) throws IOException {
    Path directory = newDirectory();
    byte[] block = new byte[MB];
    for (int i = 0; i < count; i++) {
      try (OutputStream out = Files.newOutputStream(directory.resolve("%03d".formatted(i)))) {
        for (int written = 0; written < bytes; written += MB) {
          new SplittableRandom(seed++).nextBytes(block);
          out.write(block);
        }
      }
    }
    return directory;
  }

  private Path newDirectory() throws IOException {
    return Files.createDirectories(launcher.home().resolve("data").resolve("" + seed++));
  }

  private static void row(
      String measure, double with, double without, String figure, String target, boolean isMet) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.2f s | %.2f s | %s | %s |%n",
        measure,
        with,
        without,
        figure,
        target.isEmpty() ? "" : target + (isMet ? ", met" : ", **missed**"));
  }
}
