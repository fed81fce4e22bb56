package dev.behest.protocol;

import org.jspecify.annotations.Nullable;

/**
 * What is recorded of every order that is recorded at all.
 *
 * @param parent null for a job's main order
 * @param procedure its key: class, name and descriptor
 * @param site the file and line of the call
 */
public record OrderHeader(OrderId id, @Nullable OrderId parent, String procedure, String site) {
  public String procedureName() {
    return nameOf(procedure);
  }

  /** Turns {@code demo.Fib.fib(I)J} into {@code Fib.fib}. */
  public static String nameOf(String procedureKey) {
    String name = procedureKey.replaceFirst("\\(.*", "");
    int method = name.lastIndexOf('.');
    return name.substring(name.lastIndexOf('.', method - 1) + 1).replace('$', '.');
  }
}
