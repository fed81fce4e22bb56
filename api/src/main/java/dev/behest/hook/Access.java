package dev.behest.hook;

/** The uses of arrays, collections and the console that need not wait for pending orders. */
public enum Access {
  /** Writes, which can be held back. */
  STORE,
  ADD,
  SET,
  PUT,
  PRINT,
  PRINT_FORMATTED,
  PRINT_LINE,

  /** Reads that can be answered from a write that is held back. */
  ELEMENT,
  GET,
  LOOK_UP,
  SEARCH,
  SIZE,

  /** Any other read of a collection. */
  READ;

  public boolean isWrite() {
    return compareTo(PRINT_LINE) <= 0;
  }

  public boolean isPrint() {
    return this == PRINT || this == PRINT_FORMATTED || this == PRINT_LINE;
  }

  public boolean mayBeUnready() {
    return !isWrite() && this != READ;
  }
}
