package dev.behest.hook;

import org.jspecify.annotations.Nullable;

/**
 * Where a procedure is called.
 *
 * @param covered whether an exception handler of the calling method covers the call
 */
public record CallSite(
    String className, String method, @Nullable String file, int line, boolean covered) {
  public StackTraceElement frame() {
    return new StackTraceElement(className, method, file, line);
  }
}
