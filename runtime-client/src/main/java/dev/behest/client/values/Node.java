package dev.behest.client.values;

import org.jspecify.annotations.Nullable;

/** One object on its way from bytes to being whole. */
final class Node {
  private static final @Nullable Object[] NO_CHILDREN = {};

  Class<?> type = Object.class;

  /** Where its own bytes start. */
  int offset;

  /** Each is a value or a node. */
  @Nullable Object[] children = NO_CHILDREN;

  /** How many references of this part lead here. */
  int holders;

  /** The object, from when it exists. It is whole only once {@link #done}. */
  @Nullable Object value;

  boolean done;

  /** Whether {@link #value} is the caller's own object, to be updated. */
  boolean existing;

  // The state of Assembly's search.
  int rank;
  int lowestRank;
  int nextChild;
  boolean building;

  Form form() {
    return type == LambdaForm.class ? LambdaForm.INSTANCE : Forms.of(type);
  }
}
