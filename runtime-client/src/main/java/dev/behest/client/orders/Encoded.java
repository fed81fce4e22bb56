package dev.behest.client.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Content;
import dev.behest.client.files.Tree;
import dev.behest.client.spill.Budget;
import dev.behest.client.spill.LargeValue;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.values.Codec;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value as it was when it was captured. Between orders, a value is either one of these or an
 * immutable object, which needs no copy; "frozen" means one or the other.
 */
final class Encoded {
  /** A longer string is encoded although it is immutable, so that it is counted and can spill. */
  private static final long MAX_SHARED_CHARS =
      Math.max(Payload.INLINE_LIMIT, Backlog.MAX_BYTES / Backlog.MAX_SIZE);

  /** The instances that name something that others may have. Guarded by itself. */
  private static final Set<Encoded> STORED = Collections.newSetFromMap(new WeakHashMap<>());

  /** Set if the value is large and was made here. It can be dropped only once it is stored. */
  final @Nullable LargeValue large;

  final @Nullable Attachments files;

  /** For a large value that was made here, as {@link Edges#likenessOf}. */
  final long likeness;

  /** Set if it is the result of an order published here, and has stayed where that ran. */
  volatile @Nullable Recipe recipe;

  private final byte @Nullable [] small;
  private volatile Payload.@Nullable Stored stored;
  private volatile @Nullable DataId id;

  /** No other instance may be given the array. A large one may wait for others to be spilled. */
  Encoded(byte[] bytes) {
    this(bytes, List.of());
  }

  Encoded(byte[] bytes, List<Tree> trees) {
    small = bytes.length <= Payload.INLINE_LIMIT ? bytes : null;
    large = small == null ? Budget.PROCESS.hold(bytes) : null;
    likeness = small == null ? Edges.likenessOf(bytes) : 0;
    files = trees.isEmpty() ? null : new Attachments(trees);
  }

  Encoded(Payload payload) {
    Payload value = payload instanceof Payload.Filed filed ? filed.value() : payload;
    small = value instanceof Payload.Inline inline ? inline.bytes() : null;
    large = null;
    likeness = 0;
    files = payload instanceof Payload.Filed filed ? new Attachments(filed) : null;
    stored = value instanceof Payload.Stored elsewhere ? elsewhere : null;
    if (stored != null || files != null) {
      register();
    }
  }

  /** Files with no value: those of an order's arguments, or what it has left at an output. */
  static Encoded ofFiles(List<Tree> trees) {
    return new Encoded(new byte[0], trees);
  }

  static @Nullable Object thaw(@Nullable Object frozen, Job job) {
    return frozen instanceof Encoded encoded
        ? job.codec().decode(encoded.bytes(job), encoded.deliverFiles(job))
        : frozen;
  }

  static boolean isShared(@Nullable Object value) {
    return value instanceof String text
        ? text.length() <= MAX_SHARED_CHARS
        : Codec.isImmutable(value);
  }

  /** Leaves out those for an equal value at another client, which is not known to be lost. */
  static List<Recipe> recipesFor(Payload.Stored value) {
    Payload.Holder holder = requireNonNull(value.holder());
    synchronized (STORED) {
      return STORED.stream()
          .filter(
              it ->
                  it.parts()
                      .anyMatch(
                          part -> part.id().equals(value.id()) && holder.isSameAs(part.holder())))
          .flatMap(encoded -> Stream.ofNullable(encoded.recipe))
          .toList();
    }
  }

  /**
   * The values in the data store that this process may yet fetch or name, in any job. One stays in
   * the set until its last holder has been garbage collected.
   */
  static Set<DataId> storedInUse() {
    synchronized (STORED) {
      return STORED.stream()
          .flatMap(Encoded::parts)
          .map(Payload.Stored::id)
          .collect(Collectors.toSet());
    }
  }

  boolean isOnlyFiles() {
    return files != null && size() == 0;
  }

  List<Tree> trees(Job job) {
    return files == null ? List.of() : files.trees(job);
  }

  /** Fetches copies of its files for the running code, and returns their paths by name. */
  Function<String, Path> deliverFiles(Job job) {
    return files == null ? Path::of : OrderFiles.deliver(files.trees(job), job);
  }

  /** Its bytes and its files' contents, as far as others know of them. */
  Stream<Payload.Stored> parts() {
    return Stream.concat(
        Stream.ofNullable(stored),
        files == null
            ? Stream.empty()
            : files.contents.stream().flatMap(content -> Stream.ofNullable(content.stored())));
  }

  boolean isLargeEnoughToStay() {
    return size() >= Carrier.LEAST_TO_STAY;
  }

  byte @Nullable [] inline() {
    return small;
  }

  Payload.@Nullable Stored stored() {
    return stored;
  }

  Payload.@Nullable Holder holder() {
    Payload.Stored now = stored;
    return now == null ? null : now.holder();
  }

  /** Whether any part of it is. */
  boolean isAtAnotherClient() {
    return (large == null && holder() != null)
        || (files != null && files.contents.stream().anyMatch(Content::isAtAnotherClient));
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

  /** Without its files. */
  long size() {
    if (small != null) {
      return small.length;
    }
    return large != null ? large.size() : requireNonNull(stored).size();
  }

  long sizeWithFiles() {
    return size() + (files == null ? 0 : files.size());
  }

  /** Names its bytes and its files together. */
  DataId id(Job job) {
    return files == null
        ? bytesId(job)
        : DataId.of((bytesId(job) + files.identity(job)).getBytes(UTF_8));
  }

  /** Hashes the bytes, unless that has been done. */
  DataId bytesId(Job job) {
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

  void setStored(Payload.@Nullable Stored value) {
    if (value != null) {
      register();
      stored = value;
    }
  }

  /** To be called before anything of it is stored. */
  void register() {
    synchronized (STORED) {
      STORED.add(this);
    }
  }

  private byte @Nullable [] held() {
    return large != null ? large.bytes() : small;
  }
}
