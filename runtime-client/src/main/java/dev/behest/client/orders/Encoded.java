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
import java.util.List;
import java.util.Map;
import java.util.Objects;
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

  /** The instances that name a value that others may have. Guarded by itself. */
  private static final Map<Encoded, DataId> STORED = new WeakHashMap<>();

  private final byte @Nullable [] small;

  /** Set if the value is large and was made here. It can be dropped only once it is stored. */
  private final @Nullable LargeValue large;

  private volatile Payload.@Nullable Stored stored;
  private volatile @Nullable DataId id;

  /** Set if it is the result of an order published here, and has stayed where that ran. */
  volatile @Nullable Recipe recipe;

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
      return encoded.small != null || (encoded.stored != null && encoded.holder() == null);
    }
    return frozen instanceof String text
        ? text.length() < Payload.INLINE_LIMIT / 4
        : Codec.isScalar(frozen);
  }

  /** Puts the value on the server if it is large. */
  static Payload toPayload(@Nullable Object frozen, Job job) {
    Encoded encoded =
        frozen instanceof Encoded known
            ? known
            : new Encoded(job.codec().encode(frozen, "a value"));
    if (encoded.small != null) {
      return new Payload.Inline(encoded.small);
    }
    Payload.Stored stored = encoded.stored;
    return stored != null && stored.holder() == null ? stored : encoded.upload(job);
  }

  /** An argument can stay with its caller, since its order is lost if the caller is. */
  static Payload toArgument(@Nullable Object frozen, Job job) {
    if (frozen instanceof Encoded encoded) {
      if (encoded.stored == null && encoded.large != null && encoded.isLargeEnoughToStay()) {
        encoded.setStored(job.outside.values().offerArgument(encoded.id(job), encoded.large));
      }
      Payload.Stored stored = encoded.stored;
      if (stored != null) {
        return stored;
      }
    }
    return toPayload(frozen, job);
  }

  /** For a result that may stay where it is, if that many bytes are kept to make it again. */
  static Payload toResult(@Nullable Object frozen, Job job, long pinned) {
    if (frozen instanceof Encoded encoded && encoded.isLargeEnoughToStay()) {
      Payload.Holder holder = encoded.holder();
      if (encoded.large == null && holder != null) {
        return new Payload.Stored(
            encoded.id(job),
            encoded.size(),
            new Payload.Holder(holder.client(), holder.host(), holder.port(), pinned));
      } else if (encoded.large != null && (encoded.stored == null || holder != null)) {
        Payload.Stored offered =
            job.outside.values().offerResult(job.spec.id(), encoded.id(job), encoded.large, pinned);
        if (offered != null) {
          encoded.setStored(offered);
          encoded.large.markReplaceable();
          return offered;
        }
      }
    }
    return toPayload(frozen, job);
  }

  boolean isLargeEnoughToStay() {
    return size() >= Values.LEAST_TO_STAY;
  }

  Payload.@Nullable Holder holder() {
    Payload.Stored now = stored;
    return now == null ? null : now.holder();
  }

  boolean isAtAnotherClient() {
    return large == null && holder() != null;
  }

  /** What a recipe that has it as an input keeps alive, or null if that is not settled yet. */
  @Nullable Long weight() {
    Payload.Holder holder = holder();
    return small == null && stored == null ? null : size() + (holder == null ? 0 : holder.pinned());
  }

  /** Leaves out those for an equal value at another client, which is not known to be lost. */
  static List<Recipe> recipesFor(Payload.Stored value) {
    Payload.Holder holder = requireNonNull(value.holder());
    synchronized (STORED) {
      return STORED.entrySet().stream()
          .filter(entry -> entry.getValue().equals(value.id()))
          .map(Map.Entry::getKey)
          .filter(it -> holder.isSameAs(it.holder()))
          .map(encoded -> encoded.recipe)
          .filter(Objects::nonNull)
          .toList();
    }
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
    while (held == null) {
      held = job.outside.values().fetch(job.spec.id(), requireNonNull(stored));
      if (held == null) {
        Recipe.giveWay(job);
      }
    }
    return held;
  }

  long size() {
    if (small != null) {
      return small.length;
    }
    return large != null ? large.size() : requireNonNull(stored).size();
  }

  /** Hashes the bytes, unless that has been done. */
  DataId id(Job job) {
    DataId known = id;
    if (known == null) {
      byte[] held = stored == null ? held() : null;
      if (held != null) {
        job.outside.values().tally().hashed.add(held);
      }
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
      Payload.Stored uploaded = job.outside.values().store(job.spec.id(), id(job), bytes);
      setStored(uploaded);
      return uploaded;
    } finally {
      Reference.reachabilityFence(bytes);
    }
  }

  private void setStored(Payload.@Nullable Stored value) {
    if (value == null) {
      return;
    }
    synchronized (STORED) {
      STORED.put(this, value.id());
    }
    stored = value;
  }
}
