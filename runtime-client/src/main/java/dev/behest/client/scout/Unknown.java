package dev.behest.client.scout;

import dev.behest.hook.Lookout;
import org.jspecify.annotations.Nullable;

/** What a scout has in place of a value that depends on a result, or on anything it left out. */
final class Unknown {
  static final Object VALUE = Lookout.UNKNOWN;

  private Unknown() {}

  @SuppressWarnings("ReferenceEquality")
  static boolean is(@Nullable Object value) {
    return value == VALUE || value instanceof Planner.Promise;
  }

  /** Whether the program itself could hold the value. */
  static boolean isReal(@Nullable Object value) {
    return !is(value) && !(value instanceof Model);
  }

  /** What only a scout has, in place of one of the JDK's objects. */
  interface Model {}

  /** Abandons a call, whose result is then unknown. */
  static final class Skip extends RuntimeException {
    private static final long serialVersionUID = 1;

    Skip() {
      super(null, null, false, false);
    }
  }

  /** Ends the scout's run. So does any other exception, since the program would throw there too. */
  static final class Stop extends Error {
    private static final long serialVersionUID = 1;

    Stop() {
      super(null, null, false, false);
    }
  }

  /** An object that only its real constructor can make, between {@code new} and that call. */
  static final class Unbuilt implements Model {}
}
