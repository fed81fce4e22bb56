package dev.behest.protocol;

/** Where a job stands. */
public enum JobState {
  QUEUED,
  RUNNING,
  FINISHED,
  FAILED,
  CANCELLED;

  public boolean hasEnded() {
    return this != QUEUED && this != RUNNING;
  }
}
