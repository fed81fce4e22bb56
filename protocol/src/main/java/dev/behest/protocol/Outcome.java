package dev.behest.protocol;

import dev.behest.protocol.trace.Effort;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an order's unready ids are bound to. They are bound together, and once. */
public sealed interface Outcome {
  /** One value for each output. */
  record Succeeded(List<Payload> outputs, Effort effort) implements Outcome {
    public Succeeded(List<Payload> outputs) {
      this(outputs, Effort.NONE);
    }
  }

  /**
   * The order threw, or could not be run.
   *
   * @param text for people: the stack trace or the reason
   * @param exception null if the order itself threw nothing
   * @param changes what it changed in its arguments before it threw
   */
  record Failed(String text, @Nullable Payload exception, @Nullable Payload changes)
      implements Outcome {}

  /** The order never ran, and is bound to this input of its, which failed. */
  record SameAs(UnreadyId input) implements Outcome {}
}
