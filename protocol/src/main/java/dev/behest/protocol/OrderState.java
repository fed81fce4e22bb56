package dev.behest.protocol;

/** Where a recorded order stands. */
public enum OrderState {
  /** One of its inputs is unready. */
  WAITING,
  READY,
  /** A client has it. */
  RUNNING,
  FINISHED,
  FAILED,
  /** Nobody needs it any more. */
  CANCELLED;

  public boolean hasEnded() {
    return this == FINISHED || this == FAILED || this == CANCELLED;
  }

  public boolean mayBecome(OrderState next) {
    return switch (this) {
      case WAITING -> next == READY || next == FAILED || next == CANCELLED;
      case READY -> next == RUNNING || next == CANCELLED;
      case RUNNING -> next == READY || next.hasEnded();
      case FINISHED, FAILED, CANCELLED -> false;
    };
  }
}
