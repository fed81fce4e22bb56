package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.values.Codec;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A value as it was when it was captured. Between orders, a value is either one of these or an
 * immutable object, which needs no copy; "frozen" means one or the other.
 */
final class Encoded {
  private final byte @Nullable [] bytes;
  private volatile Payload.@Nullable Stored stored;
  private volatile @Nullable DataId id;

  Encoded(byte[] bytes) {
    this.bytes = bytes;
  }

  Encoded(Payload payload) {
    bytes = payload instanceof Payload.Inline inline ? inline.bytes() : null;
    stored = payload instanceof Payload.Stored large ? large : null;
  }

  static @Nullable Object thaw(@Nullable Object frozen, Job job) {
    return frozen instanceof Encoded encoded ? job.codec().decode(encoded.bytes(job)) : frozen;
  }

  static @Nullable Object freeze(@Nullable Object value, Job job, String what, String whose) {
    return Codec.isImmutable(value) ? value : new Encoded(job.codec().encode(value, what + whose));
  }

  /** Uploads the value if it is large. */
  static Payload toPayload(@Nullable Object frozen, Job job) {
    Encoded encoded =
        frozen instanceof Encoded known
            ? known
            : new Encoded(job.codec().encode(frozen, "a value"));
    byte[] bytes = encoded.bytes;
    if (bytes != null && bytes.length <= Payload.INLINE_LIMIT) {
      return new Payload.Inline(bytes);
    }
    Payload.Stored stored = encoded.stored;
    if (stored == null) {
      stored = job.outside.store(job.spec.id(), requireNonNull(bytes));
      encoded.stored = stored;
    }
    return stored;
  }

  /** Fetches the value if this client does not hold it. */
  byte[] bytes(Job job) {
    return bytes != null ? bytes : job.outside.fetch(job.spec.id(), requireNonNull(stored));
  }

  long size() {
    return bytes != null ? bytes.length : requireNonNull(stored).size();
  }

  /** Hashes the bytes, unless that has been done. */
  DataId id() {
    DataId known = id;
    if (known == null) {
      Payload.Stored large = stored;
      known = large != null ? large.id() : DataId.of(requireNonNull(bytes));
      id = known;
    }
    return known;
  }

  boolean hasBytes(byte[] other) {
    return Arrays.equals(bytes, other);
  }
}
