package dev.behest.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/** Marks the generated method that makes an order, for the weaver to find. */
@Target(ElementType.METHOD)
public @interface Stub {
  /** The procedure's name and descriptor. */
  String value();

  /** The attributes and parameter marks that the stub was made from, to detect a stale one. */
  String stamp();
}
