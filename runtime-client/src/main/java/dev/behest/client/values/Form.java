package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/**
 * How the objects of one class travel. A form handles an object's own state and only names the
 * objects that it refers to. It may throw anything, since it runs the class's own code.
 */
interface Form {
  /** How a copy is made, which decides its turn when it lies on a cycle. */
  enum Making {
    /** Allocated, then given its children without looking at them. That can be done twice. */
    ASSIGNED,
    /** Allocated, then filled once by code that may look at the children, as a hash table does. */
    FILLED,
    /** Does not exist until its children do, like a record. */
    BUILT
  }

  Making making();

  void write(Object value, Sink out, Types types) throws Throwable;

  /** Returns an object for {@link #read} to fill, or null if objects are {@link Making#BUILT}. */
  default @Nullable Object allocate(Source in) throws Throwable {
    return null;
  }

  /** Returns the copy, which is {@code allocated} unless that is null. */
  Object read(@Nullable Object allocated, Source in) throws Throwable;

  default boolean canUpdate() {
    return making() != Making.BUILT;
  }

  /** Gives an object that is in use a new state. Only if {@link #canUpdate}. */
  default void update(Object target, Source in) throws Throwable {
    read(target, in);
  }
}
