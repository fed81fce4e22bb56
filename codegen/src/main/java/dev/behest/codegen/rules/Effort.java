package dev.behest.codegen.rules;

/** Bounds the work spent on one program, counted in instructions so that results are repeatable. */
final class Effort {
  private static final int MOST_FOR_ONE_METHOD = 100_000;
  private static final int MOST_IN_ALL = 1_000_000;

  /** What is still allowed for each method once the whole is spent. */
  private static final int LEAST_FOR_ONE_METHOD = 2_000;

  /** What starting on a method costs. */
  private static final int ENTRY = 20;

  private long spent;

  /** The point at which to give up on a method that is started now. */
  long limit() {
    return spent + (spent < MOST_IN_ALL ? MOST_FOR_ONE_METHOD : LEAST_FOR_ONE_METHOD);
  }

  /** Returns the total so far. */
  long spend(int instructions) {
    spent += ENTRY + instructions;
    return spent;
  }
}
