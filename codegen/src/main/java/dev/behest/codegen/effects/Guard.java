package dev.behest.codegen.effects;

import java.util.Set;

/**
 * What must happen to pending orders before an instruction runs.
 *
 * @param initializes the classes whose static initializers it may set off
 */
public record Guard(Kind kind, Reads reads, Set<String> initializes) {
  /** How the instruction's own effect is kept from showing after an order has failed. */
  public enum Kind {
    /** It has none that could. */
    INVISIBLE,
    /** It may show: it fills a {@code Data}, or is an order whose changes take their turn. */
    EXEMPT,
    /** It is an {@link Accesses access} that the runtime holds back or checks. */
    CHECKED,
    /** All pending orders settle first. */
    SETTLE
  }

  /** Which objects it looks into, and so must not have changes pending. */
  public enum Reads {
    NOTHING,
    OPERANDS,
    REACHABLE,
    ANYTHING
  }

  static final Guard NONE = of(Kind.INVISIBLE);
  public static final Guard SETTLE = of(Kind.SETTLE);

  static Guard of(Kind kind) {
    return of(kind, Reads.NOTHING);
  }

  static Guard of(Kind kind, Reads reads) {
    return new Guard(kind, reads, Set.of());
  }
}
