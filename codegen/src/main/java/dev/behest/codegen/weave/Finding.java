package dev.behest.codegen.weave;

import org.jspecify.annotations.Nullable;

/**
 * One thing that happens at a source line under Behest.
 *
 * @param advice what to change, or null if it costs no overlap
 */
public record Finding(String file, int line, Kind kind, String text, @Nullable String advice) {
  /** In the order that they are listed for one line. */
  public enum Kind {
    ORDER,
    /** A call to a procedure that is not an order. */
    PLAIN,
    WAIT,
    /** A loop or stream whose later calls are made early. */
    AHEAD,
    /** A loop or stream whose calls run one at a time. */
    LOOP,
    /** A call of {@code Parallel}. */
    PORTION,
    /** A procedure opens a file that does not travel with its order. */
    FILE
  }
}
