package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;

/** What is stored of one order, under its parent's id, for when the parent runs again. */
public sealed interface Kept extends Serializable {
  OrderId id();

  /** It need not run again if its code and inputs have the same fingerprint. */
  record Result(OrderId id, DataId fingerprint, List<Payload> outputs) implements Kept {}

  /** Something is kept below it. */
  record Ancestor(OrderId id) implements Kept {}

  /** It ended the JVM that ran it, in the way that {@code how} tells. */
  record Crash(OrderId id, DataId fingerprint, String how) implements Kept {}

  /** Some of the orders under one parent. The next page starts after {@code last}. */
  record Page(List<Kept> orders, long last) implements Serializable {}
}
