package dev.behest.codegen.effects;

import dev.behest.codegen.effects.Guard.Reads;
import java.util.Set;

/**
 * The most that a call may do, apart from throwing and making objects.
 *
 * @param reads at most {@code REACHABLE}, from its operands and from the statics that it uses
 */
record Effect(Writes writes, Reads reads, Set<String> statics, Set<String> initializes) {
  enum Writes {
    NOTHING,
    /** The object that is its first operand, which does not escape. */
    FIRST,
    /** Its third operand, as {@code System.arraycopy} does. */
    THIRD,
    ANYTHING
  }

  static final Effect ANYTHING = of(Writes.ANYTHING, Reads.REACHABLE);

  static Effect of(Writes writes, Reads reads) {
    return new Effect(writes, reads, Set.of(), Set.of());
  }
}
