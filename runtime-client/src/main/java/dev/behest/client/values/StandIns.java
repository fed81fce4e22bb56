package dev.behest.client.values;

import java.util.function.Predicate;

/** How the heap will have changed by the time of a call that is being guessed. */
public interface StandIns {
  /** Returns the object to encode in this one's place. Throws if its state is not known. */
  Object standInFor(Object object);

  /** Whether the object exists only in the guess, so that the call will have another like it. */
  boolean isOwn(Object object);

  boolean hasChangedAny(Predicate<Object> among);
}
