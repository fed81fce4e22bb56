package dev.behest.client.orders;

import org.jspecify.annotations.Nullable;

/** An output that waits for no other, so a waiter has nothing to help along. */
class Standalone extends Output {
  private final Attempt attempt;
  private final Class<?> type;

  Standalone(Attempt attempt, Class<?> type) {
    this.attempt = attempt;
    this.type = type;
  }

  @Override
  final Attempt attempt() {
    return attempt;
  }

  @Override
  final @Nullable Output blocker() {
    return null;
  }

  @Override
  final Class<?> type() {
    return type;
  }
}
