package dev.behest.benchmarks.programs;

import dev.behest.Order;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * Takes a directory to warm up on, one to time, and the milliseconds that an order waits. Prints
 * the seconds until the last order's end, and the mean of those until each one's.
 */
public final class Packages {
  /** The environment variable that makes a client's waits that many times as long. */
  public static final String SLOWNESS = "BEHEST_BENCHMARK_SLOWNESS";

  record Done(long crc, long atMillis) {}

  private Packages() {}

  @Order
  static Done work(Path file, int millis) throws IOException, InterruptedException {
    long end =
        System.currentTimeMillis()
            + (long) millis * Integer.parseInt(System.getenv().getOrDefault(SLOWNESS, "1"));
    long crc = crcOf(file);
    Thread.sleep(Math.max(0, end - System.currentTimeMillis()));
    return new Done(crc, System.currentTimeMillis());
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    int millis = Integer.parseInt(args[2]);
    var _ = workAll(list(Path.of(args[0])), millis);
    List<Path> files = list(Path.of(args[1]));
    long start = System.currentTimeMillis();
    List<Done> all = workAll(files, millis);
    double seconds = (System.currentTimeMillis() - start) / 1e3;
    for (int i = 0; i < files.size(); i++) {
      if (all.get(i).crc != crcOf(files.get(i))) {
        throw new IllegalStateException(files.get(i) + " did not arrive as it is");
      }
    }
    System.out.println(
        seconds
            + " "
            + all.stream().mapToDouble(it -> (it.atMillis - start) / 1e3).average().orElseThrow());
  }

  public static List<Path> list(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files.sorted().toList();
    }
  }

  private static List<Done> workAll(List<Path> files, int millis)
      throws IOException, InterruptedException {
    List<Done> all = new ArrayList<>();
    for (Path file : files) {
      all.add(work(file, millis));
    }
    return all;
  }

  static long crcOf(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
