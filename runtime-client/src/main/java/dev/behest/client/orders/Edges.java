package dev.behest.client.orders;

import dev.behest.client.files.Content;
import dev.behest.client.recording.Lineage;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.trace.Edge;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Frozen values as the edges of a trace. */
final class Edges {
  /** Of a directory's files, the rest count as one. */
  private static final int MOST_FILES = 16;

  private static final int SAMPLES = 128;

  private Edges() {}

  /** One for its bytes, and one for each file. A value that is shared as it is has none. */
  static List<Edge> of(@Nullable Object frozen, @Nullable Lineage lineage) {
    if (!(frozen instanceof Encoded encoded)) {
      return List.of();
    }
    OrderId producer = lineage == null ? null : lineage.producer();
    Edge bytes = new Edge(producer, valueOf(encoded.stored(), encoded.likeness), encoded.size());
    if (encoded.files == null || encoded.files.areStreamed) {
      return List.of(bytes);
    }
    List<Edge> edges = new ArrayList<>(List.of(bytes));
    for (Content file : encoded.files.contents) {
      Edge next = new Edge(producer, valueOf(file.stored(), file.likeness()), file.size());
      Edge last = edges.size() > MOST_FILES ? edges.removeLast() : null;
      edges.add(
          last == null
              ? next
              : new Edge(producer, 31 * last.value() + next.value(), last.bytes() + next.bytes()));
    }
    return edges;
  }

  /** Tells most large values apart, where hashing all of one would double what it costs. */
  static long likenessOf(byte[] bytes) {
    ByteBuffer words = ByteBuffer.wrap(bytes);
    int last = bytes.length - Long.BYTES;
    long likeness = bytes.length;
    for (int i = 0; i < SAMPLES; i++) {
      long ends = words.getLong(i) + 31 * words.getLong(last - i);
      long sample = words.getLong((int) ((long) last * i / SAMPLES));
      likeness = Long.rotateLeft(likeness * 0x9E3779B97F4A7C15L, 29) + ends + 31 * sample;
    }
    return likeness;
  }

  private static long valueOf(Payload.@Nullable Stored stored, long likeness) {
    return stored == null ? likeness : Edge.valueOf(stored.id());
  }
}
