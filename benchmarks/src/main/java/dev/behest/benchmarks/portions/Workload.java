package dev.behest.benchmarks.portions;

import java.util.function.Supplier;

/**
 * One sample's computation, in each contestant's form. Every form starts from arrays on Java's heap
 * and leaves its result there.
 */
interface Workload {
  /** Untimed. Inputs that differ from round to round keep anything from being reused. */
  default void prepare(int round) {}

  Object asWritten();

  Object asStream();

  Supplier<Object> byHand();

  Supplier<Object> withAparapi();
}
