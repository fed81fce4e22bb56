package dev.behest.hook;

import org.jspecify.annotations.Nullable;

/**
 * The changes that one method has yet to see: writes that are held back behind its pending orders,
 * and what those orders will do to their {@code @InOut} arguments.
 */
public interface Heap {
  /** Whether no change to the object is pending. Fast. */
  boolean isClean(@Nullable Object target);

  /** Waits until the object is clean. */
  void touch(@Nullable Object target);

  /** Waits until all that can be reached from the object is clean. */
  void touchReachable(@Nullable Object target);

  /** The same for the object in a static field, named as class, dot and field. */
  void touchStatic(String field);

  /** Settles unless the array holds nothing but strings and boxes, which format themselves. */
  void settleUnlessScalars(@Nullable Object array);

  /** Waits until no line is held back. */
  void flushPrints();

  /**
   * Holds a write back and returns true, or returns false when it is safe for the caller to make.
   *
   * @param target null for {@code IO}, which prints to {@code System.out}
   * @param value a value or an {@link Unready}
   */
  boolean write(
      Access access, @Nullable Object target, @Nullable Object key, @Nullable Object value);

  /** Returns what the read would give, or null when it is safe for the caller to make. */
  @Nullable Unready read(Access access, @Nullable Object target, @Nullable Object key);

  /** Notes that an iterator, entry or other view has been got from {@code source}. */
  void viewed(Object view, Object source);
}
