package dev.behest;

import dev.behest.hook.Hooks;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes many orders at once, where Behest cannot see by itself that a loop's calls may overlap. */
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
}
