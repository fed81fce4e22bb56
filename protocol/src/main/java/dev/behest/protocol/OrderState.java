package dev.behest.protocol;

/** Where a recorded order stands. */
public enum OrderState {
  /** One of its inputs is unready. */
  WAITING,
  READY,
  /** A client has it, perhaps waiting behind others. */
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
      case WAITING -> next != WAITING && next != FINISHED;
      case READY -> next == RUNNING || next == CANCELLED;
      case RUNNING -> next != RUNNING;
      case FINISHED, FAILED, CANCELLED -> false;
    };
  }
}
