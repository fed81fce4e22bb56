package dev.behest.client.orders;

import java.io.Serial;

/** An order failed without an exception of its own: its clients were lost, or could not run it. */
public final class OrderFailedException extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  OrderFailedException(String message) {
    super(message);
    setStackTrace(new StackTraceElement[0]);
  }
}
