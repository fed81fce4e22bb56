package dev.behest.client.orders;

import dev.behest.hook.Unready;
import org.jspecify.annotations.Nullable;

/** An unready value as its maker holds it. Only the maker's thread touches these fields. */
abstract sealed class Pending implements Unready permits Output, Checked, Write {
  /** Its place in program order, among all that its order has had pending. */
  long sequence;

  /** Whether a local variable has held it. */
  boolean named;

  @Nullable Backlog backlog;
  @Nullable Pending earlier;
  @Nullable Pending later;

  /** Returns the binding of an input that is pending and bound, and any other input as it is. */
  static @Nullable Object bindingOf(@Nullable Object input) {
    return input instanceof Pending pending ? pending.output().binding() : input;
  }

  /** What the value is known to be: a primitive type, or a class that it is an instance of. */
  abstract Class<?> type();

  /** The output that another order would take this value from. */
  abstract Output output();

  /** What this is only a view of, if anything. */
  @Nullable Pending source() {
    return null;
  }

  /** The memory that it holds while it is pending. */
  long bytes() {
    return 0;
  }

  /** Waits, has the effect that the call has on its caller, and throws if it failed. */
  abstract void settle();
}
