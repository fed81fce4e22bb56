package dev.behest.codegen.effects;

/** The most that a call may do, apart from reading, throwing and making objects. */
enum Effect {
  NOTHING,
  /** Writes the object that is its first operand, which does not escape. */
  WRITES_FIRST,
  /** Writes its third operand, as {@code System.arraycopy} does. */
  WRITES_THIRD,
  ANYTHING
}
