package dev.behest.hook;

import org.jspecify.annotations.Nullable;

/** Hears, before it happens, of all that a loop does which might change an order's argument. */
public interface Watcher {
  void store(@Nullable Object target);

  /** {@code objects} are the call's operands that are neither primitives nor strings. */
  void call(Lookout site, @Nullable Object[] objects);

  /** Something that cannot be followed, such as hearing from another thread. */
  void anything();
}
