package dev.behest;

import dev.behest.hook.Boxes;
import dev.behest.hook.Unready;
import org.jspecify.annotations.Nullable;

/**
 * A box for a value that may be unready. It carries an order's result anywhere: into a field, a
 * collection, or out of a helper method.
 *
 * <p>A result put in a box is an explicit future. It holds nothing back, and its failure is thrown
 * by {@link #get} or else fails the enclosing order.
 */
public final class Data<T extends @Nullable Object> {
  /** A value, an {@link Unready}, or {@link Boxes.Nothing#EMPTY}. */
  private @Nullable Object content;

  private Data(@Nullable Object content) {
    this.content = content;
  }

  /** Returns a box that holds {@code value}. Never waits. */
  public static <T extends @Nullable Object> Data<T> of(T value) {
    return new Data<>(value);
  }

  /** Returns a box that holds nothing yet, as for an {@link Out} parameter. */
  public static <T extends @Nullable Object> Data<T> empty() {
    return new Data<>(Boxes.Nothing.EMPTY);
  }

  /**
   * Returns the value. Waits for it, unless it goes straight into another order.
   *
   * @throws IllegalStateException if the box is empty
   */
  @SuppressWarnings({"unchecked", "NullAway"}) // The content is null only where T allows that.
  public T get() {
    return (T) Boxes.requireFilled(awaitContent());
  }

  /** Replaces the value. Never waits. */
  public void set(T value) {
    content = value;
  }

  /** Waits for the value, so that the text is the same as under plain {@code java}. */
  @Override
  public String toString() {
    Object value = awaitContent();
    return value == Boxes.Nothing.EMPTY ? "Data.empty" : "Data[" + value + "]";
  }

  private @Nullable Object awaitContent() {
    return content instanceof Unready unready ? unready.await() : content;
  }
}
