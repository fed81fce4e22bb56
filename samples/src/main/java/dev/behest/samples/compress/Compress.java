package dev.behest.samples.compress;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.Order;
import dev.behest.Orders;
import dev.behest.Out;
import dev.behest.samples.Size;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** Compresses and checks each file of a directory. A file's stages run where its bytes are. */
public final class Compress {
  /** What is known of one compressed file. */
  public record Checked(String name, long bytes, long packedBytes, long crc) {}

  /** The same for all so far. */
  public record Totals(int files, long bytes, long packedBytes, long crc) {
    public static final Totals NONE = new Totals(0, 0, 0, 0);
  }

  private static final int MEGABYTE = 1_000_000;

  private Compress() {}

  public static void main(String[] args) throws IOException {
    Totals totals =
        args.length > 0 && !args[0].matches("[-+]?[\\d.,_]+")
            ? ofDirectory(args)
            : ofGenerated(args);
    System.out.printf(
        Locale.ROOT,
        "%d files, %,d bytes packed into %,d. Checksum %08x%n",
        totals.files,
        totals.bytes,
        totals.packedBytes,
        totals.crc);
  }

  private static Totals ofGenerated(String[] args) throws IOException {
    int[] sizes =
        Size.parseOrExit(
            "compress", args, new Size("FILES", 24, 100_000), new Size("MEGABYTES", 8, 100_000));
    Totals totals = Totals.NONE;
    for (int seed = 0; seed < sizes[0]; seed++) {
      totals = handle(totals, checksum(compress(generate(seed, (long) sizes[1] * MEGABYTE))));
    }
    return totals;
  }

  private static Totals ofDirectory(String[] args) throws IOException {
    if (args.length > 2 || !Files.isDirectory(Path.of(args[0]))) {
      System.err.println(
          "compress: Give a directory, and perhaps one for the packed files. '"
              + String.join(" ", args)
              + "' is not that.");
      System.exit(2);
    }
    List<Path> files;
    try (Stream<Path> all = Files.list(Path.of(args[0]))) {
      files = all.filter(Files::isRegularFile).sorted().toList();
    }
    return args.length == 1
        ? packed(files)
        : packedInto(Files.createDirectories(Path.of(args[1])), files);
  }

  private static Totals packed(List<Path> files) throws IOException {
    Totals totals = Totals.NONE;
    for (Path file : files) {
      totals = handle(totals, checksum(compress(file)));
    }
    return totals;
  }

  private static Totals packedInto(Path directory, List<Path> files) throws IOException {
    Totals totals = Totals.NONE;
    for (Path file : files) {
      Path packed = directory.resolve(file.getFileName() + ".gz");
      compressTo(file, packed);
      totals = handle(totals, checksum(packed));
    }
    return totals;
  }

  /** Lines of made-up readings. */
  @Order
  public static Path generate(int seed, long bytes) throws IOException {
    Path file = Orders.scratch().resolve("readings-" + seed + ".txt");
    SplittableRandom random = new SplittableRandom(seed);
    try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
      for (long left = bytes; left > 0; ) {
        byte[] line =
            ("station " + random.nextInt(100) + " reads " + random.nextInt(1000) + " today\n")
                .getBytes(UTF_8);
        out.write(line, 0, (int) Math.min(left, line.length));
        left -= line.length;
      }
    }
    return file;
  }

  @Order
  static Path compress(Path file) throws IOException {
    Path packed = Orders.scratch().resolve(file.getFileName() + ".gz");
    gzip(file, packed);
    return packed;
  }

  @Order
  static void compressTo(Path file, @Out Path packed) throws IOException {
    gzip(file, packed);
  }

  /** Unpacks it again, so the checksum is that of the original. */
  @Order
  public static Checked checksum(Path packed) throws IOException {
    try (CheckedInputStream in =
        new CheckedInputStream(
            new GZIPInputStream(Files.newInputStream(packed), 1 << 16), new CRC32())) {
      long bytes = in.transferTo(OutputStream.nullOutputStream());
      return new Checked(
          String.valueOf(packed.getFileName()),
          bytes,
          Files.size(packed),
          in.getChecksum().getValue());
    }
  }

  /** Each call takes the last one's result, so the lines come in the files' order. */
  @Order
  public static Totals handle(Totals before, Checked file) {
    System.out.printf(Locale.ROOT, "%08x %,14d %s%n", file.crc, file.packedBytes, file.name);
    return new Totals(
        before.files + 1,
        before.bytes + file.bytes,
        before.packedBytes + file.packedBytes,
        (31 * before.crc + file.crc) & 0xFFFFFFFFL);
  }

  public static void gzip(Path file, Path packed) throws IOException {
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed), 1 << 16)) {
      Files.copy(file, out);
    }
  }
}
