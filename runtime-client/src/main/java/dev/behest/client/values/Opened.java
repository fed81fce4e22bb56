package dev.behest.client.values;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An order's arguments: its own copy, or one that it shares with orders that only read it too. */
public final class Opened {
  private final Types types;
  private final byte[] @Nullable [] parts;
  private final @Nullable Object[] holeValues;
  private final @Nullable Object[] values;
  private final @Nullable Object[] @Nullable [] objects;
  private final BitSet constant = new BitSet();
  private final IntFunction<Function<String, Path>> pathsOfPart;
  private @Nullable Baseline baseline;
  private @Nullable Seal seal;

  /** Without a {@code reading}, nothing is shared and nothing is checked. */
  Opened(
      Types types,
      byte[] @Nullable [] parts,
      @Nullable Object[] holeValues,
      boolean[] inOut,
      @Nullable Reading reading,
      IntFunction<Function<String, Path>> pathsOfPart) {
    this.pathsOfPart = pathsOfPart;
    this.types = types;
    this.parts = parts;
    this.holeValues = holeValues;
    values = new Object[parts.length];
    objects = new Object[parts.length][];
    // Nothing is known of the classes in a hole's value.
    boolean proven = reading != null && holeValues.length == 0 && decodeProven(reading);
    if (!proven) {
      constant.clear();
      for (int i = 0; i < parts.length; i++) {
        decode(i);
      }
    }
    if (Codec.any(inOut)) {
      baseline = new Baseline(types, objects, values, inOut);
    }
    if (reading != null && !proven) {
      seal = seal(reading.marked());
    }
  }

  /** Returns whether the part holds all of its objects itself. */
  private boolean decode(int index) {
    byte[] part = parts[index];
    if (part == null) {
      return false;
    }
    if (References.isScalarTag(part[0])) {
      values[index] = Codec.decodeScalar(part, types);
      return false;
    }
    GraphReader reader =
        new GraphReader(part, types, objects, holeValues, pathsOfPart.apply(index));
    values[index] = reader.decode();
    objects[index] = reader.objects();
    return !reader.reachesOutside();
  }

  /**
   * Returns false if the proof does not hold for these arguments. They must then all be decoded
   * afresh, since an object that it does not cover could write to any of them.
   */
  private boolean decodeProven(Reading reading) {
    if (reading.proof() == null) {
      return false;
    }
    for (int i = 0; i < parts.length; i++) {
      byte[] part = parts[i];
      SharedCopy copy = reading.copies().isEmpty() ? null : reading.copies().get(i);
      if (part == null || References.isScalarTag(part[0])) {
        decode(i);
        continue;
      }
      // Orders that want the same large part at once wait for the first to decode it.
      synchronized (copy != null && part.length >= KnownParts.SMALLEST ? part : this) {
        if (!decodeProven(i, part, copy, reading)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean decodeProven(int index, byte[] part, @Nullable SharedCopy copy, Reading reading) {
    SharedCopy.Decoded shared = copy == null ? null : copy.find(part);
    if (shared != null) {
      values[index] = shared.value();
      objects[index] = shared.objects();
      constant.set(index);
      return true;
    }
    boolean whole = decode(index);
    @Nullable Object[] made = objects[index];
    if (made != null && !reading.isProvenFor(made)) {
      return false;
    }
    if (whole && copy != null && made != null) {
      copy.keep(part, new SharedCopy.Decoded(values[index], made));
      constant.set(index);
    }
    return true;
  }

  private Seal seal(List<Boolean> marked) {
    List<Object> mayChange = new ArrayList<>(baseline == null ? List.of() : baseline.reached());
    byte[] @Nullable [] sealed = new byte[parts.length][];
    for (int i = 0; i < parts.length; i++) {
      Object value = values[i];
      if (value != null && marked.get(i)) {
        mayChange.add(value);
      } else if (!Codec.isImmutable(value)) {
        sealed[i] = parts[i];
      }
    }
    return new Seal(types, values, sealed, mayChange);
  }

  /** The arguments, with null for each absent part. It is the same array each time. */
  public @Nullable Object[] values() {
    return values;
  }

  /** Whether the argument will stay just as its part has it, and that part refers to no other. */
  public boolean isConstant(int index) {
    return constant.get(index);
  }

  /** The objects of those arguments, by identity. */
  public Set<Object> constantObjects() {
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    constant.stream()
        .mapToObj(index -> objects[index])
        .filter(Objects::nonNull)
        .flatMap(Arrays::stream)
        .filter(Objects::nonNull)
        .forEach(found::add);
    return found;
  }

  /** The classes of the arguments, and of the objects inside them. */
  public Set<Class<?>> classes() {
    Set<Class<?>> classes = new HashSet<>();
    Stream.concat(Stream.of(values, holeValues), Arrays.stream(objects))
        .filter(Objects::nonNull)
        .flatMap(Arrays::stream)
        .filter(Objects::nonNull)
        .forEach(object -> classes.add(object.getClass()));
    return classes;
  }

  /** Returns the index of the first unmarked argument that has been changed, or -1. */
  public int firstWritten() {
    return seal == null ? -1 : seal.firstBroken();
  }

  /**
   * Returns, for {@link Captured#apply}, what has been done to everything that the {@code @InOut}
   * arguments reached when they were opened. Waits for any unready value stored there since.
   *
   * @throws CannotTravelException if a change could not be made to the caller's object
   */
  public byte[] changes(Naming naming) {
    return baseline == null ? new byte[] {0} : baseline.changes(naming);
  }
}
