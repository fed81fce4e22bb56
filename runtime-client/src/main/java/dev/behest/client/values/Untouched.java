package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/** Tells which known parts one loop cannot have written since it last checked them. */
public final class Untouched {
  private @Nullable KnownParts known;

  /** A part is untouched while it bears this. It is null while none does. */
  private @Nullable Object stamp;

  /** Spares an inner loop the look-up. */
  private @Nullable Object lastTouched;

  public void follow(KnownParts parts) {
    known = parts;
  }

  public boolean isEmpty() {
    return stamp == null;
  }

  /** The object may be about to be written. */
  @SuppressWarnings("ReferenceEquality")
  public void touch(@Nullable Object object) {
    if (object != lastTouched && object != null && known != null) {
      lastTouched = object;
      known.holding(object).forEach(part -> part.stamp = null);
    }
  }

  public void touchAll() {
    stamp = null;
  }

  boolean contains(KnownPart part) {
    return stamp != null && stamp.equals(part.stamp);
  }

  void add(KnownPart part) {
    if (!part.hidesState) {
      stamp = stamp == null ? new Object() : stamp;
      part.stamp = stamp;
      lastTouched = null;
    }
  }
}
