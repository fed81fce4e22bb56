package dev.behest.client.values;

import dev.behest.hook.Unready;
import org.jspecify.annotations.Nullable;

/** What a {@link GraphWriter} does at the edge of its graph. By default: wait, and copy it all. */
interface Surroundings {
  static Surroundings of(Naming naming) {
    return new Surroundings() {
      @Override
      public Naming naming() {
        return naming;
      }
    };
  }

  /** Returns where the reader already has this object, or null if it needs a copy. */
  default @Nullable Address addressOf(Object value) {
    return null;
  }

  /** Returns the object to write in this one's place. */
  default Object standInFor(Object value) {
    return value;
  }

  default Naming naming() {
    return Naming.PLAIN;
  }

  /** Hears of each reference to an object that has an address. */
  default void referredTo(Visit known) {}

  /** Returns the value to write in its place, or a {@link Hole}. */
  default @Nullable Object resolve(Unready unready) {
    return unready.await();
  }

  /** Stands for a value that the reader is given separately. */
  record Hole(int number) {}
}
