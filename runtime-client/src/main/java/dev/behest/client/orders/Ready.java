package dev.behest.client.orders;

import org.jspecify.annotations.Nullable;

/** One of the program's own values, standing where an unready one could. */
final class Ready extends Output {
  private final Attempt attempt;
  private final Class<?> type;

  Ready(Attempt attempt, @Nullable Object value, Class<?> type) {
    this.attempt = attempt;
    this.type = type;
    bind(value);
  }

  /** Always the value, so that an order captures it and never takes it for a frozen one. */
  @Override
  public @Nullable Object current() {
    return binding();
  }

  @Override
  Attempt attempt() {
    return attempt;
  }

  @Override
  @Nullable Output blocker() {
    return null;
  }

  @Override
  Class<?> type() {
    return type;
  }
}
