package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/** A value cannot be copied whole to or from an order. The message says where, and what to do. */
public final class CannotTravelException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CannotTravelException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
