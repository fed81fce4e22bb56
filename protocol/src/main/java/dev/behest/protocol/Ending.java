package dev.behest.protocol;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How a job ended.
 *
 * @param result the entry procedure's result as text, or null if it has none
 * @param failure a stack trace or a reason
 */
public record Ending(
    JobState state, int exitCode, @Nullable String result, @Nullable String failure)
    implements Serializable {
  /** The exit code of a process that Ctrl-C has ended. */
  private static final int INTERRUPTED = 130;

  public static Ending exited(int exitCode) {
    return new Ending(exitCode == 0 ? JobState.FINISHED : JobState.FAILED, exitCode, null, null);
  }

  public static Ending failed(String failure) {
    return new Ending(JobState.FAILED, 1, null, failure);
  }

  /** The job can go on if the process comes back, or is resumed. */
  public static Ending runLost() {
    return failed(
        "The process that ran main was lost. 'behest run --resume' takes the job up again.");
  }

  public static Ending cancelled() {
    return new Ending(JobState.CANCELLED, INTERRUPTED, null, null);
  }
}
