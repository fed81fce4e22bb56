package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.spill.Budget;
import dev.behest.client.spill.LargeValue;
import dev.behest.client.values.Codec;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A value as it was when it was captured. Between orders, a value is either one of these or an
 * immutable object, which needs no copy; "frozen" means one or the other.
 */
final class Encoded {
  /** A longer string is encoded although it is immutable, so that it is counted and can spill. */
  private static final long MAX_SHARED_CHARS =
      Math.max(Payload.INLINE_LIMIT, Backlog.MAX_BYTES / Backlog.MAX_SIZE);

  /** The instances that name a value on the server. Guarded by itself. */
  private static final Map<Encoded, DataId> STORED = new WeakHashMap<>();

  private final byte @Nullable [] small;

  /** Set if the value is large and was made here. It can be dropped only once it is stored. */
  private final @Nullable LargeValue large;

  private volatile Payload.@Nullable Stored stored;
  private volatile @Nullable DataId id;

  /** No other instance may be given the array. A large one may wait for others to be spilled. */
  Encoded(byte[] bytes) {
    small = bytes.length <= Payload.INLINE_LIMIT ? bytes : null;
    large = small == null ? Budget.PROCESS.hold(bytes) : null;
  }

  Encoded(Payload payload) {
    small = payload instanceof Payload.Inline inline ? inline.bytes() : null;
    large = null;
    if (payload instanceof Payload.Stored onServer) {
      setStored(onServer);
    }
  }

  static @Nullable Object thaw(@Nullable Object frozen, Job job) {
    return frozen instanceof Encoded encoded ? job.codec().decode(encoded.bytes(job)) : frozen;
  }

  static @Nullable Object freeze(@Nullable Object value, Job job, String what, String whose) {
    boolean shared =
        value instanceof String text ? text.length() <= MAX_SHARED_CHARS : Codec.isImmutable(value);
    return shared ? value : new Encoded(job.codec().encode(value, what + whose));
  }

  /** Whether {@link #toPayload} is sure to be quick. */
  static boolean isAtHand(@Nullable Object frozen) {
    if (frozen instanceof Encoded encoded) {
      return encoded.small != null || encoded.stored != null;
    }
    return frozen instanceof String text
        ? text.length() < Payload.INLINE_LIMIT / 4
        : Codec.isScalar(frozen);
  }

  /** Uploads the value if it is large. */
  static Payload toPayload(@Nullable Object frozen, Job job) {
    Encoded encoded =
        frozen instanceof Encoded known
            ? known
            : new Encoded(job.codec().encode(frozen, "a value"));
    if (encoded.small != null) {
      return new Payload.Inline(encoded.small);
    }
    Payload.Stored stored = encoded.stored;
    return stored != null ? stored : encoded.upload(job);
  }

  /**
   * The values on the server that this process may yet fetch or name, in any job. One stays in the
   * set until its last holder has been garbage collected.
   */
  static Set<DataId> storedInUse() {
    synchronized (STORED) {
      return new HashSet<>(STORED.values());
    }
  }

  /**
   * Reads the value back if it has been spilled, and fetches it if this client does not hold it.
   */
  byte[] bytes(Job job) {
    byte[] held = held();
    return held != null ? held : job.outside.fetch(job.spec.id(), requireNonNull(stored));
  }

  long size() {
    if (small != null) {
      return small.length;
    }
    return large != null ? large.size() : requireNonNull(stored).size();
  }

  /** Hashes the bytes, unless that has been done. */
  DataId id() {
    DataId known = id;
    if (known == null) {
      byte[] held = stored == null ? held() : null;
      known = held != null ? DataId.of(held) : requireNonNull(stored).id();
      id = known;
    }
    return known;
  }

  /** False if this client does not hold the bytes. */
  boolean hasBytes(byte[] other) {
    return size() == other.length && Arrays.equals(held(), other);
  }

  private byte @Nullable [] held() {
    return large != null ? large.bytes() : small;
  }

  private Payload.Stored upload(Job job) {
    // The array is in hand until the value is known to be stored, so nobody finds it dropped first.
    byte[] bytes = bytes(job);
    try {
      Payload.Stored uploaded = job.outside.store(job.spec.id(), bytes);
      setStored(uploaded);
      return uploaded;
    } finally {
      Reference.reachabilityFence(bytes);
    }
  }

  private void setStored(Payload.Stored value) {
    synchronized (STORED) {
      STORED.put(this, value.id());
    }
    stored = value;
  }
}
