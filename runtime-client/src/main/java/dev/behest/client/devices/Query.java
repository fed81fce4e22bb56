package dev.behest.client.devices;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.Pointer;
import org.jspecify.annotations.Nullable;

/** One of OpenCL's {@code clGet...Info} queries, which tell their size when given no buffer. */
interface Query {
  void ask(long size, @Nullable Pointer value, long @Nullable [] sizeOut);

  static long number(Query query) {
    ByteBuffer bytes = bytes(query);
    return bytes.capacity() == Integer.BYTES ? bytes.getInt() : bytes.getLong();
  }

  static String text(Query query) {
    return UTF_8.decode(bytes(query)).toString().trim();
  }

  /** The buffer is direct because JOCL would pin an array, which G1 has not always survived. */
  private static ByteBuffer bytes(Query query) {
    long[] size = new long[1];
    query.ask(0, null, size);
    ByteBuffer bytes = ByteBuffer.allocateDirect((int) size[0]).order(ByteOrder.nativeOrder());
    if (size[0] > 0) {
      query.ask(size[0], Pointer.to(bytes), null);
    }
    return bytes;
  }
}
