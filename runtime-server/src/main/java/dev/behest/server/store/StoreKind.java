package dev.behest.server.store;

/** Where a server keeps its tables. */
public enum StoreKind {
  H2,
  /** The same tables, gone when the server ends. */
  MEMORY
}
