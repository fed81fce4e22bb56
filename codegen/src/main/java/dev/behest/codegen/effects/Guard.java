package dev.behest.codegen.effects;

import java.util.Set;

/**
 * What must happen to pending orders before an instruction runs.
 *
 * @param statics the static fields, as class, dot and name, whose objects it may look into
 * @param initializes the classes whose static initializers it may set off
 */
public record Guard(Kind kind, Reads reads, Set<String> statics, Set<String> initializes) {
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
    /** Its last operand, which runs none of the program's code if it is a plain collection. */
    COLLECTION,
    /**
     * Its last operand, which runs none if it is a string, a box or a path, or an array of them.
     */
    SCALARS,
    /** The file that an operand names. */
    FILE
  }

  static final Guard NONE = of(Kind.INVISIBLE);
  public static final Guard SETTLE = of(Kind.SETTLE);

  static Guard initializing(Set<String> classes) {
    return new Guard(Kind.INVISIBLE, Reads.NOTHING, Set.of(), classes);
  }

  static Guard of(Kind kind) {
    return of(kind, Reads.NOTHING);
  }

  static Guard of(Kind kind, Reads reads) {
    return new Guard(kind, reads, Set.of(), Set.of());
  }
}
