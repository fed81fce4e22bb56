package dev.behest.codegen.effects;

/** What must happen to pending orders before an instruction runs. */
public enum Guard {
  /** Nothing: if one of them fails, nobody can tell that the instruction ran. */
  NONE,
  /** Nothing, though it can be seen: it fills a {@code Data}, or is an order that waits itself. */
  EXEMPT,
  /** They settle unless the receiver turns out to be one of the JDK's plain collections. */
  UNLESS_INERT,
  /** They settle. */
  SETTLE
}
