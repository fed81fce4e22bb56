package dev.behest.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An encoded value. */
public sealed interface Payload extends Input, Serializable {
  /** Values up to this many bytes travel inside messages. */
  int INLINE_LIMIT = 8 * 1024;

  /** A small value. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost.
  record Inline(byte[] bytes) implements Payload {}

  /**
   * A large value, which a client fetches unless it holds it already.
   *
   * @param holder null if the server has it
   */
  record Stored(DataId id, long size, @Nullable Holder holder) implements Payload {
    public Stored(DataId id, long size) {
      this(id, size, null);
    }
  }

  /**
   * The client at which a value has stayed.
   *
   * @param pinned how many bytes of other values are being kept so that it can be made again
   */
  record Holder(String client, String host, int port, long pinned) implements Serializable {
    /** A worker that replaces another has its name, but not its port. */
    public boolean isSameAs(@Nullable Holder other) {
      return other != null && client.equals(other.client) && port == other.port;
    }
  }
}
