package dev.behest.protocol;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import java.io.Serializable;
import java.util.Arrays;

/** Stretches of one value, to be read end to end. They add up to a chunk at most. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Ranges(long[] offsets, int[] lengths) implements Serializable {
  public Ranges {
    if (offsets.length != lengths.length
        || Arrays.stream(offsets).anyMatch(offset -> offset < 0)
        || Arrays.stream(lengths).anyMatch(length -> length < 0)
        || Arrays.stream(lengths).asLongStream().sum() > CHUNK_BYTES) {
      throw new IllegalArgumentException("These are not ranges of up to a chunk");
    }
  }

  public static Ranges of(long offset, int length) {
    return new Ranges(new long[] {offset}, new int[] {length});
  }

  /** The chunk at {@code offset} of a value that has {@code size} bytes. */
  public static Ranges chunk(long offset, long size) {
    return of(offset, (int) Math.min(CHUNK_BYTES, size - offset));
  }

  public int count() {
    return offsets.length;
  }

  public int bytes() {
    return Arrays.stream(lengths).sum();
  }
}
