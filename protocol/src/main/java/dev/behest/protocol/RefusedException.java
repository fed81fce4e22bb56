package dev.behest.protocol;

import java.io.Serial;

/** Something that a user asked for cannot be done. The message says why, and is all they need. */
public class RefusedException extends RuntimeException {
  @Serial private static final long serialVersionUID = 1;

  public RefusedException(String message) {
    super(message);
  }

  /** No server answers, or it is stopping. A later try may go differently. */
  public static final class Unreachable extends RefusedException {
    @Serial private static final long serialVersionUID = 1;

    public Unreachable(String message) {
      super(message);
    }
  }

  /** The server does not know the session: it restarted, or took the client for lost. */
  public static final class UnknownSession extends RefusedException {
    @Serial private static final long serialVersionUID = 1;

    public UnknownSession() {
      super("The server has restarted, or has not heard from this process for too long.");
    }
  }
}
