package dev.behest.client.values;

import dev.behest.hook.Unready;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and decodes one job's values. Thread safe. All work is done on the calling thread, in a
 * bounded depth of stack.
 */
public final class Codec {
  private final Types types;

  /** Values may be of any class that {@code jobLoader} sees. */
  public Codec(ClassLoader jobLoader) {
    this(jobLoader, new Tally());
  }

  public Codec(ClassLoader jobLoader, Tally tally) {
    types = new Types(jobLoader, tally);
  }

  /** Whether the value is null, a box or a string. */
  public static boolean isScalar(@Nullable Object value) {
    return References.isScalar(value);
  }

  /** Whether the value is deeply immutable, so that local orders can share it without a copy. */
  public static boolean isImmutable(@Nullable Object value) {
    return value == null
        || References.isScalar(value)
        || value instanceof Enum
        || Immutables.CLASSES.get(value.getClass());
  }

  /**
   * Encodes a result or an exception. Waits for any {@link Unready} inside it, and throws that
   * order's failure unchanged.
   *
   * @param what names the value in messages, as in "the result of Foo.bar"
   * @throws CannotTravelException if it would not arrive whole
   */
  public byte[] encode(@Nullable Object value, String what) {
    return encode(value, what, Naming.PLAIN);
  }

  public byte[] encode(@Nullable Object value, String what, Naming naming) {
    if (References.isScalar(value) && !(value instanceof String)) {
      Sink out = new Sink(10);
      References.writeScalar(value, out);
      return out.finish();
    }
    return new GraphWriter(types, Surroundings.of(naming)).encode(value, what);
  }

  /** Returns a fresh copy of what {@link #encode} was given. */
  public @Nullable Object decode(byte[] bytes) {
    return decode(bytes, Path::of);
  }

  public @Nullable Object decode(byte[] bytes, Function<String, Path> paths) {
    return References.isScalarTag(bytes[0])
        ? decodeScalar(bytes, types)
        : new GraphReader(bytes, types, new Object[0][], new Object[0], paths).decode();
  }

  /**
   * Encodes a call's arguments as one graph. Never waits. A part's bytes depend on its argument
   * alone, unless that has holes or shares memory with an earlier one.
   *
   * @param names name the arguments in messages, as in "parameter rows of Foo.bar"
   * @throws CannotTravelException if an argument would not arrive whole
   */
  public Captured capture(@Nullable Object[] arguments, List<String> names, boolean[] inOut) {
    return capture(arguments, names, inOut, null);
  }

  public Captured capture(
      @Nullable Object[] arguments, List<String> names, boolean[] inOut, @Nullable Recall recall) {
    return new Captured(types, arguments, names, inOut, recall);
  }

  /** Whether both are null, or are boxes or strings that no code could tell apart by value. */
  public static boolean isSameScalar(@Nullable Object a, @Nullable Object b) {
    if (a instanceof Double x && b instanceof Double y) {
      return Double.doubleToRawLongBits(x) == Double.doubleToRawLongBits(y);
    } else if (a instanceof Float x && b instanceof Float y) {
      return Float.floatToRawIntBits(x) == Float.floatToRawIntBits(y);
    }
    return References.isScalar(a) && Objects.equals(a, b);
  }

  /**
   * Decodes a call's arguments.
   *
   * @param parts each from {@link Captured#part} or {@link #encode}, or null to leave a gap
   * @param holeValues one for each of {@link Captured#holes}, used as it is, without a copy
   */
  public Opened open(byte[] @Nullable [] parts, @Nullable Object[] holeValues, boolean[] inOut) {
    return new Opened(types, parts, holeValues, inOut, null, _ -> Path::of);
  }

  /**
   * Decodes an order's arguments: shared where that is proven safe, and checked where it is not.
   */
  public Opened open(
      byte[] @Nullable [] parts,
      @Nullable Object[] holeValues,
      boolean[] inOut,
      Reading reading,
      IntFunction<Function<String, Path>> pathsOfPart) {
    return new Opened(types, parts, holeValues, inOut, reading, pathsOfPart);
  }

  static @Nullable Object decodeScalar(byte[] bytes, Types types) {
    Source in = new Source(bytes, types);
    return References.readScalar(in.readByte(), in);
  }

  static boolean any(boolean[] flags) {
    for (boolean flag : flags) {
      if (flag) {
        return true;
      }
    }
    return false;
  }
}
