package dev.behest.client.values;

/** The state that one class of an object's hierarchy declares. */
interface Layer {
  void write(Object value, Sink out, Types types) throws Throwable;

  void read(Object target, Source in) throws Throwable;

  /** Whether {@link #read} does nothing but assign fields. */
  boolean onlyAssigns();

  /** Whether {@link #read} is known to work on an object that is in use. */
  boolean canUpdate();
}
