package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An encoded value. */
public sealed interface Payload extends Input, Serializable {
  /** Fewer bytes than this take no longer to move than to plan for. */
  long LEAST_WEIGHTY = 256 << 10;

  /** Values up to this many bytes travel inside messages. */
  int INLINE_LIMIT = 8 * 1024;

  /** Clients tell the server of their copies of values from this size up. */
  int LEAST_TRACKED = 64 << 10;

  /** All of it that travels outside messages. */
  default Stream<Stored> stored() {
    return switch (this) {
      case Inline _ -> Stream.empty();
      case Stored value -> Stream.of(value);
      case Filed filed ->
          Stream.concat(
              Stream.of(filed.value, filed.listing).flatMap(Payload::stored),
              filed.contents.stream());
    };
  }

  /** A small value. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost.
  record Inline(byte[] bytes) implements Payload {}

  /**
   * A large value, which a client fetches unless it holds it already.
   *
   * @param holder null if the data store has it
   */
  record Stored(DataId id, long size, @Nullable Holder holder) implements Payload {
    public Stored(DataId id, long size) {
      this(id, size, null);
    }
  }

  /**
   * A value that names files, and their contents.
   *
   * @param listing says which content belongs to which name
   * @param isStreamed whether its reader fetches only the parts that it reads
   */
  record Filed(Payload value, Payload listing, List<Stored> contents, boolean isStreamed)
      implements Payload {}

  /**
   * The client at which a value has stayed.
   *
   * @param pinned how many bytes of other values are being kept so that it can be made again
   */
  record Holder(String client, String host, int port, long pinned) implements Serializable {
    public Holder pinning(long bytes) {
      return new Holder(client, host, port, bytes);
    }

    /** A worker that replaces another has its name, but not its port. */
    public boolean isSameAs(@Nullable Holder other) {
      return other != null && client.equals(other.client) && port == other.port;
    }
  }
}
