package dev.behest.protocol.data;

import dev.behest.protocol.Ranges;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Bytes that can be read from any offset, any number of times. */
public interface Blob {
  long size();

  /** Returns the ranges end to end, less whatever of them lies past the end. */
  byte[] read(Ranges ranges) throws IOException;

  static Blob of(byte[] bytes) {
    return new Blob() {
      @Override
      public long size() {
        return bytes.length;
      }

      @Override
      public byte[] read(Ranges ranges) {
        ByteBuffer all = ByteBuffer.allocate(ranges.bytes());
        for (int i = 0; i < ranges.count(); i++) {
          int from = (int) Math.min(bytes.length, ranges.offsets()[i]);
          all.put(bytes, from, Math.min(ranges.lengths()[i], bytes.length - from));
        }
        return filledPart(all);
      }
    };
  }

  static Blob of(Path file) throws IOException {
    long size = Files.size(file);
    return new Blob() {
      @Override
      public long size() {
        return size;
      }

      @Override
      public byte[] read(Ranges ranges) throws IOException {
        ByteBuffer all = ByteBuffer.allocate(ranges.bytes());
        // An interrupt would close a channel.
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
          for (int i = 0; i < ranges.count(); i++) {
            int length = Math.clamp(size - ranges.offsets()[i], 0, ranges.lengths()[i]);
            in.seek(ranges.offsets()[i]);
            in.readFully(all.array(), all.position(), length);
            all.position(all.position() + length);
          }
        }
        return filledPart(all);
      }
    };
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each was allocated above.
  private static byte[] filledPart(ByteBuffer buffer) {
    return buffer.hasRemaining()
        ? Arrays.copyOf(buffer.array(), buffer.position())
        : buffer.array();
  }
}
