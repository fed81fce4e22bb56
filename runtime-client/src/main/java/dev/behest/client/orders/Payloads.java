package dev.behest.client.orders;

import dev.behest.client.files.Content;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.values.Codec;
import dev.behest.protocol.Payload;
import java.lang.ref.Reference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gives frozen values the form that they have in messages, which says where the large parts are.
 */
final class Payloads {
  private Payloads() {}

  /** Whether {@link #inStore} is sure to be quick. */
  static boolean isAtHand(@Nullable Object frozen) {
    if (frozen instanceof Encoded encoded) {
      return encoded.files == null
          && (encoded.inline() != null || (encoded.stored() != null && encoded.holder() == null));
    }
    return frozen instanceof String text
        ? text.length() < Payload.INLINE_LIMIT / 4
        : Codec.isScalar(frozen);
  }

  /** Whether {@link #inStore} may take long enough to hold other reports up. */
  static boolean isBulky(@Nullable Object frozen) {
    return frozen instanceof Encoded encoded
        && (encoded.files != null || encoded.isLargeEnoughToStay());
  }

  /** Puts all that is large in the data store. */
  static Payload inStore(@Nullable Object frozen, Job job) {
    Encoded encoded =
        frozen instanceof Encoded known
            ? known
            : new Encoded(job.codec().encode(frozen, "a value"));
    return withFiles(
        encoded,
        bytesInStore(encoded, job),
        content -> content.upload(job.outside.values(), job.spec.id(), () -> Recipe.giveWay(job)),
        job);
  }

  /** An argument can stay with its caller, since its order is lost if the caller is. */
  static Payload asArgument(@Nullable Object frozen, Job job) {
    if (!(frozen instanceof Encoded encoded)) {
      return inStore(frozen, job);
    }
    Carrier carrier = job.outside.values();
    if (encoded.stored() == null && encoded.large != null && encoded.isLargeEnoughToStay()) {
      encoded.setStored(carrier.offer(null, encoded.bytesId(job), encoded.large, 0));
    }
    Payload.Stored stored = encoded.stored();
    return withFiles(
        encoded,
        stored != null ? stored : bytesInStore(encoded, job),
        content -> content.asArgument(carrier, job.spec.id()),
        job);
  }

  /** For a result that may stay where it is, if that many bytes are kept to make it again. */
  static Payload asResult(@Nullable Object frozen, Job job, long pinned) {
    if (!(frozen instanceof Encoded encoded)) {
      return inStore(frozen, job);
    }
    Payload.Stored staying = encoded.isLargeEnoughToStay() ? staying(encoded, job, pinned) : null;
    return withFiles(
        encoded,
        staying != null ? staying : bytesInStore(encoded, job),
        content ->
            content.asResult(
                job.outside.values(), job.spec.id(), pinned, () -> Recipe.giveWay(job)),
        job);
  }

  private static Payload.@Nullable Stored staying(Encoded encoded, Job job, long pinned) {
    Payload.Holder holder = encoded.holder();
    if (encoded.large == null && holder != null) {
      return new Payload.Stored(encoded.bytesId(job), encoded.size(), holder.pinning(pinned));
    } else if (encoded.large == null || (encoded.stored() != null && holder == null)) {
      return null;
    }
    Payload.Stored offered =
        job.outside.values().offer(job.spec.id(), encoded.bytesId(job), encoded.large, pinned);
    if (offered != null) {
      encoded.setStored(offered);
      encoded.large.markReplaceable();
    }
    return offered;
  }

  private static Payload withFiles(
      Encoded encoded, Payload value, Function<Content, Payload.Stored> place, Job job) {
    if (encoded.files == null) {
      return value;
    }
    encoded.register();
    return encoded.files.around(value, place, job);
  }

  private static Payload bytesInStore(Encoded encoded, Job job) {
    byte[] inline = encoded.inline();
    Payload.Stored stored = encoded.stored();
    if (inline != null) {
      return new Payload.Inline(inline);
    } else if (stored != null && stored.holder() == null) {
      return stored;
    }
    // The array is in hand until the value is known to be stored, so nobody finds it dropped first.
    byte[] bytes = encoded.bytes(job);
    try {
      Payload.Stored uploaded =
          job.outside.values().store(job.spec.id(), encoded.bytesId(job), bytes);
      encoded.setStored(uploaded);
      return uploaded;
    } finally {
      Reference.reachabilityFence(bytes);
    }
  }
}
