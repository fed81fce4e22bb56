package dev.behest;

import dev.behest.hook.Hooks;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a program can ask of the runtime that makes its orders. */
public final class Orders {
  private Orders() {}

  /**
   * Applies {@code call} to each item in turn, and returns the results in the items' order. A call
   * to a procedure whose result {@code call} returns is not waited for until all have been made. If
   * several fail, the first one's exception is thrown, and later ones may have run.
   */
  public static <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Iterable<? extends T> items, Function<? super T, ? extends R> call) {
    return Hooks.host().map(items, call);
  }

  public static <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      T[] items, Function<? super T, ? extends R> call) {
    return map(Arrays.asList(items), call);
  }

  /**
   * Returns a new, empty directory. It goes when the calling order ends, but for the files that the
   * order returns. Under plain {@code java} it goes when the JVM exits.
   */
  public static Path scratch() {
    return Hooks.host().scratch();
  }

  /**
   * Says how much of the calling order is done, from 0 to 1, for the dashboard. Called from {@code
   * main}, it is the job's progress. It takes nanoseconds, and waits for no order.
   */
  public static void progress(double fraction) {
    Hooks.host().progress(fraction);
  }
}
