package dev.behest.protocol;

import java.io.Serializable;

/** An encoded value. */
public sealed interface Payload extends Input, Serializable {
  /** Values up to this many bytes travel inside messages. */
  int INLINE_LIMIT = 8 * 1024;

  /** A small value. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy would cost.
  record Inline(byte[] bytes) implements Payload {}

  /** A large value, which a client fetches from the server unless it holds it already. */
  record Stored(DataId id, long size) implements Payload {}
}
