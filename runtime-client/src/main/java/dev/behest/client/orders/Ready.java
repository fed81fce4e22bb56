package dev.behest.client.orders;

import org.jspecify.annotations.Nullable;

/** One of the program's own values, standing where an unready one could. */
final class Ready extends Standalone {
  Ready(Attempt attempt, @Nullable Object value, Class<?> type) {
    super(attempt, type);
    bind(value);
  }

  /** Always the value, so that an order captures it and never takes it for a frozen one. */
  @Override
  public @Nullable Object current() {
    return binding();
  }
}
