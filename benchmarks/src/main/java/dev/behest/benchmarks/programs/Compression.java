package dev.behest.benchmarks.programs;

import dev.behest.Order;
import dev.behest.Orders;
import dev.behest.samples.compress.Compress;
import dev.behest.samples.compress.Compress.Totals;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/**
 * The chain of the {@code compress} sample, with each file's compression drawn out to a second.
 * Takes a directory to warm up on and one to time, and prints the seconds.
 */
public final class Compression {
  private static final int MILLIS = 1000;

  private Compression() {}

  @Order
  static Path compress(Path file) throws IOException, InterruptedException {
    long end = System.currentTimeMillis() + MILLIS;
    Path packed = Orders.scratch().resolve(file.getFileName() + ".gz");
    Compress.gzip(file, packed);
    Thread.sleep(Math.max(0, end - System.currentTimeMillis()));
    return packed;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    var _ = chain(Packages.list(Path.of(args[0])));
    List<Path> files = Packages.list(Path.of(args[1]));
    long start = System.nanoTime();
    Totals totals = chain(files);
    double seconds = (System.nanoTime() - start) / 1e9;
    long crc = 0;
    for (Path file : files) {
      crc = (31 * crc + Packages.crcOf(file)) & 0xFFFFFFFFL;
    }
    if (totals.crc() != crc) {
      throw new IllegalStateException("The files have not come through as they are");
    }
    System.out.println(seconds);
  }

  private static Totals chain(List<Path> files) throws IOException, InterruptedException {
    Totals totals = Totals.NONE;
    for (Path file : files) {
      totals = Compress.handle(totals, Compress.checksum(compress(file)));
    }
    return totals;
  }
}
