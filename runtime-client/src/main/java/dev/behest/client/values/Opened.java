package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/** An order's own copy of its arguments. */
public final class Opened {
  private final @Nullable Object[] values;
  private final @Nullable Baseline baseline;

  Opened(Types types, byte[] @Nullable [] parts, @Nullable Object[] holeValues, boolean[] inOut) {
    values = new Object[parts.length];
    @Nullable Object[] @Nullable [] objects = new Object[parts.length][];
    for (int i = 0; i < parts.length; i++) {
      byte[] part = parts[i];
      if (part != null && References.isScalarTag(part[0])) {
        values[i] = Codec.decodeScalar(part, types);
      } else if (part != null) {
        GraphReader reader = new GraphReader(part, types, objects, holeValues);
        values[i] = reader.decode();
        objects[i] = reader.objects();
      }
    }
    baseline = Codec.any(inOut) ? new Baseline(types, objects, values, inOut) : null;
  }

  /** The arguments, with null for each absent part. It is the same array each time. */
  public @Nullable Object[] values() {
    return values;
  }

  /**
   * Returns, for {@link Captured#apply}, what has been done to everything that the {@code @InOut}
   * arguments reached when they were opened. Waits for any unready value stored there since.
   *
   * @throws CannotTravelException if a change could not be made to the caller's object
   */
  public byte[] changes() {
    return baseline == null ? new byte[] {0} : baseline.changes();
  }
}
