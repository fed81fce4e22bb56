package dev.behest.client.transfer;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Ranges;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads a whole value, a few chunks at a time. */
public final class Download {
  /** Fills part of an array, or returns false if the value is not to be had for now. */
  public interface Reader {
    boolean read(Ranges ranges, byte[] into, int at);
  }

  /** On an order's thread, an interrupt would close the socket. */
  public static final Executor THREADS =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("behest-fetch").daemon().factory());

  /** While one call waits for its chunk, another is decrypting. */
  private static final int LANES = 3;

  private interface Sink {
    void take(byte[] chunk, int length) throws IOException;
  }

  private Download() {}

  static byte @Nullable [] toArray(Payload.Stored value, Reader reader) {
    byte[] bytes = new byte[Math.toIntExact(value.size())];
    try {
      return inOrder(value, reader, _ -> bytes, true, (_, _) -> {}) ? bytes : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks what it writes against the value's id. */
  public static boolean toFile(Payload.Stored value, Reader reader, Path file) throws IOException {
    MessageDigest digest = DataId.newDigest();
    byte[][] buffers =
        new byte[(int) Math.min(LANES + 1, 1 + value.size() / CHUNK_BYTES)]
            [(int) Math.min(CHUNK_BYTES, value.size())];
    try (OutputStream out = new FileOutputStream(file.toFile())) {
      Sink sink =
          (chunk, length) -> {
            digest.update(chunk, 0, length);
            out.write(chunk, 0, length);
          };
      if (!inOrder(
          value,
          reader,
          offset -> buffers[(int) (offset / CHUNK_BYTES % buffers.length)],
          false,
          sink)) {
        return false;
      }
    }
    if (!DataId.of(digest).equals(value.id())) {
      throw new IOException(
          "what arrived is not what data id "
              + value.id()
              + " names, so it has been changed at its source");
    }
    return true;
  }

  private static boolean inOrder(
      Payload.Stored value,
      Reader reader,
      LongFunction<byte[]> arrays,
      boolean isOneArray,
      Sink sink)
      throws IOException {
    Deque<CompletableFuture<Boolean>> lanes = new ArrayDeque<>();
    long asked = 0;
    for (long offset = 0; offset < value.size(); offset += CHUNK_BYTES) {
      // A holder may refuse a reader at the first chunk, so that goes alone.
      for (;
          asked < value.size() && lanes.size() < (offset == 0 ? 1 : LANES);
          asked += CHUNK_BYTES) {
        long at = asked;
        lanes.add(
            CompletableFuture.supplyAsync(
                () ->
                    reader.read(
                        Ranges.chunk(at, value.size()),
                        arrays.apply(at),
                        isOneArray ? (int) at : 0),
                THREADS));
      }
      Gate.throwIfUnwanted();
      if (!join(lanes.remove())) {
        return false;
      }
      sink.take(arrays.apply(offset), Ranges.chunk(offset, value.size()).bytes());
    }
    return true;
  }

  /** Throws what the work threw, as it is. */
  public static <T> T join(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
