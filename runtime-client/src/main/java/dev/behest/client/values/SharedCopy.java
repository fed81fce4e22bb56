package dev.behest.client.values;

import java.lang.ref.SoftReference;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The arguments decoded for one parameter of a procedure that provably only reads it: the last one,
 * and any large one that has come twice, as the parts of a data set do on each pass. Thread safe.
 *
 * <p>Each parameter has its own, so two equal arguments of one call stay two objects. It lets go of
 * a value when memory is short.
 */
public final class SharedCopy {
  /** A part that refers to nothing outside itself, decoded, and its objects by node number. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Decoded(@Nullable Object value, @Nullable Object[] objects) {}

  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Last(byte[] part, Decoded decoded) {}

  private static final SoftReference<@Nullable Decoded> SEEN_ONCE = new SoftReference<>(null);

  /** An array is a key by identity, so an entry lasts as long as somebody may pass it again. */
  @SuppressWarnings("UndefinedEquals")
  private final Map<byte[], SoftReference<@Nullable Decoded>> large =
      Collections.synchronizedMap(new WeakHashMap<>());

  private volatile SoftReference<@Nullable Last> last = new SoftReference<>(null);

  @Nullable Decoded find(byte[] part) {
    Decoded kept =
        part.length < KnownParts.SMALLEST ? null : large.getOrDefault(part, SEEN_ONCE).get();
    Last latest = last.get();
    return kept == null && latest != null && Arrays.equals(latest.part, part)
        ? latest.decoded
        : kept;
  }

  void keep(byte[] part, Decoded decoded) {
    last = new SoftReference<>(new Last(part, decoded));
    if (part.length >= KnownParts.SMALLEST) {
      large.merge(part, SEEN_ONCE, (_, _) -> new SoftReference<>(decoded));
    }
  }
}
