package dev.behest.client.orders;

import org.jspecify.annotations.Nullable;

/**
 * What a strand writes for every order, with a cache line's room on each side. Otherwise orders
 * take up to three times as long whenever the collector has put two strands side by side. A JVM
 * keeps fields in order only from class to subclass.
 */
@SuppressWarnings("unused")
final class Nest {
  private Nest() {}

  static class Before {
    private int gap;
    private long a, b, c, d, e, f, g, h;
  }

  static class Fields extends Before {
    /** The innermost order that it is running. Other threads read this only to take a sample. */
    @Nullable LocalOrder order;

    /** How many orders are on its stack. */
    int nesting;

    /** Goes up with each order, and back down for those that are timed. */
    long ordersBegun;
  }

  static class Padded extends Fields {
    private long a, b, c, d, e, f, g, h;
  }
}
