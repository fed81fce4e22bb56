package dev.behest.hook;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What runs the program. The defaults are plain {@code java}. */
public interface Host {
  default boolean isPlainJava() {
    return true;
  }

  /** Returns a new scope, or null if this thread's calls are plain calls. */
  default @Nullable Scope open() {
    return null;
  }

  /**
   * Returns a new scope if the thread has just begun an order of the method with that key, or
   * {@code Orders.map} has just called it. Otherwise returns null.
   */
  default @Nullable Scope enter(String methodKey) {
    return null;
  }

  /** Until the matching end, this thread's calls are plain calls. Takes an internal name. */
  default void beginInitializer(String className) {}

  default void endInitializer() {}

  /** Throws if this thread is running an order that nobody needs any more. */
  default void checkpoint() {}

  default void halt(int status) {
    Runtime.getRuntime().halt(status);
  }

  /** The job has started another program. */
  default void started(Process process) {}

  /** The job is about to change the system properties, or to get the means. */
  default void reachForProperties() {}

  /** Returns the file to load in place of this one. */
  default String library(String file) {
    return file;
  }

  default Path scratch() {
    return TemporaryDirectories.create();
  }

  default void progress(double fraction) {}

  default void exit(int status) {
    Runtime.getRuntime().exit(status);
  }

  default <T extends @Nullable Object, R extends @Nullable Object> List<R> map(
      Iterable<? extends T> items, Function<? super T, ? extends R> call) {
    List<R> results = new ArrayList<>();
    for (T item : items) {
      results.add(call.apply(item));
    }
    return results;
  }

  /**
   * Until this method calls {@link #release}, it will do nothing that can be seen, read no element
   * of an array of primitives, and catch nothing. So its portions need not have ended when they
   * return. Only the outermost such method counts.
   */
  default void hold(String method) {}

  /** Waits for those portions, and throws what the first to fail did. It may be holding none. */
  default void release(String method) {}

  /** Returns what the loop's terms combine to. */
  default long run(Loop loop) {
    return loop.run(0, loop.size());
  }
}
