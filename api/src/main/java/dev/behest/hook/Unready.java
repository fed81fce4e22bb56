package dev.behest.hook;

import org.jspecify.annotations.Nullable;

/** An output of an order, as the code that made the order holds it. */
public interface Unready {
  /** Waits, then returns the value (the same object each time) or throws the order's failure. */
  @Nullable Object await();

  /**
   * Returns the value if {@link #await} has handed it out, since the program may have changed it
   * from then on. Otherwise returns this. Never waits.
   */
  @Nullable Object current();

  /** Whether {@link #await} would return or throw at once. */
  boolean isBound();
}
