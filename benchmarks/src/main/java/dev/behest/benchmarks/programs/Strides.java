package dev.behest.benchmarks.programs;

import dev.behest.Order;
import dev.behest.Streamed;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;

/**
 * Takes a file, a stride, and "streamed" or "copied". Prints the seconds that reading a tenth
 * takes.
 */
public final class Strides {
  private Strides() {}

  @Order
  static long streamed(@Streamed Path file, int stride) throws IOException {
    return read(file, stride);
  }

  @Order
  static long copied(Path file, int stride) throws IOException {
    return read(file, stride);
  }

  public static void main(String[] args) throws IOException {
    Path file = Path.of(args[0]);
    int stride = Integer.parseInt(args[1]);
    long start = System.nanoTime();
    long crc = args[2].equals("streamed") ? streamed(file, stride) : copied(file, stride);
    double seconds = (System.nanoTime() - start) / 1e9;
    if (crc != read(file, stride)) {
      throw new IllegalStateException("The order has read other bytes");
    }
    System.out.println(seconds);
  }

  private static long read(Path file, int stride) throws IOException {
    CRC32 crc = new CRC32();
    ByteBuffer some = ByteBuffer.allocate(stride / 10);
    try (FileChannel in = FileChannel.open(file)) {
      for (long at = 0; in.read(some.clear(), at) > 0; at += stride) {
        crc.update(some.flip());
      }
    }
    return crc.getValue();
  }
}
