package dev.behest.protocol;

/** Why a client asks the server for a value that has stayed at another. */
public enum Want {
  /** The holder would not send it. */
  REFUSED,
  UNREACHABLE,
  /** The holder itself has found that it has it no longer. */
  LOST;

  /** What the server can say to that. */
  public enum Answer {
    ON_SERVER,
    COMING,
    BEING_REMADE
  }
}
