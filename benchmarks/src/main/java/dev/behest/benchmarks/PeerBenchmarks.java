package dev.behest.benchmarks;

import dev.behest.benchmarks.programs.RawLink;
import dev.behest.benchmarks.programs.Rounds;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Behest beside the other runtimes, one after another. */
final class PeerBenchmarks {
  private PeerBenchmarks() {}

  static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** The names that narrow a run to some runtimes, or to some measures. */
  static List<String> filters() {
    return Stream.concat(Stream.of(Peer.values()), Stream.of(Measure.values()))
        .map(PeerBenchmarks::nameOf)
        .toList();
  }

  static void run(Launcher launcher, List<String> names) throws IOException, InterruptedException {
    Set<Measure> measures = chosen(Measure.class, names);
    Standings standings = new Standings(measures);
    for (Peer peer : chosen(Peer.class, names)) {
      String version = peer.version(launcher);
      Map<Measure, Figure> figures =
          version == null
              ? new EnumMap<>(Measure.class)
              : new Entry(peer, launcher, measures).take();
      standings.add(peer, version, figures);
    }
    StringBuilder text = new StringBuilder(standings.table());
    if (measures.contains(Measure.HAND_OVER)) {
      text.append(
          String.format(Locale.ROOT, "%nRaw RMI over TLS: %,.0f MB/s%n", rawMegabytes(launcher)));
    }
    if (measures.contains(Measure.COLD_START)) {
      Starts starts = new Starts(launcher);
      text.append(
          String.format(
              Locale.ROOT,
              "%nEmbedded `run`: %.2f s, or %.2f s without the processor. `jobs`: %.2f s.%n",
              starts.secondsToFirstResult(true),
              starts.secondsToFirstResult(false),
              starts.secondsToListJobs()));
    }
    Path table = Files.writeString(launcher.file("benchmarks/target/peers.md"), text);
    standings.drawChart(table.resolveSibling("peers.png"));
    System.out.printf("%s%nThis is in %s, with a chart beside it.%n%n", text, table);
  }

  private static double rawMegabytes(Launcher launcher) throws IOException, InterruptedException {
    try {
      String key = launcher.home().resolve("raw.key").toString();
      String address =
          launcher.open(false, List.of(), RawLink.class, List.of(key)).inputReader().readLine();
      String output = launcher.java(List.of(), RawLink.class, key, address);
      return RawLink.BYTES / 1e6 / Benchmarks.median(Rounds.seconds(output, "" + RawLink.BYTES));
    } finally {
      launcher.stopAll();
    }
  }

  private static <E extends Enum<E>> Set<E> chosen(Class<E> type, List<String> names) {
    Set<E> named =
        EnumSet.allOf(type).stream()
            .filter(constant -> names.contains(nameOf(constant)))
            .collect(Collectors.toCollection(() -> EnumSet.noneOf(type)));
    return named.isEmpty() ? EnumSet.allOf(type) : named;
  }
}
