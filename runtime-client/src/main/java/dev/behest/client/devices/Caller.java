package dev.behest.client.devices;

import dev.behest.hook.Loop;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** The order whose P portions a {@link Dispatcher} runs. */
public interface Caller {
  /** The iterations below {@code upTo} have run, and the terms of this run gave {@code result}. */
  record Progress(long upTo, long result) {}

  /**
   * Runs the loop in Java, from an iteration on.
   *
   * @param isEnough if not null, is asked often, on any thread, whether to stop at about the given
   *     iteration
   */
  Progress runInJava(Loop loop, long from, @Nullable LongPredicate isEnough);

  /** Whether nothing will ever change the array. */
  boolean isConstant(Object array);

  /**
   * The exception has just come from a loop that the program started where {@code call} was made.
   */
  void retrace(Throwable thrown, Throwable call);

  /** A portion has run between these times, on a device or (null) on the slots. */
  default void spent(@Nullable String device, boolean hasKernel, long begin, long end) {}
}
