package dev.behest.hook;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a generated method whose body the weaver replaces with a call to the procedure, which
 * source code could not make if the procedure is private or its class has no name.
 */
@Target(ElementType.METHOD)
public @interface Bridge {
  /** The procedure's key. */
  String value();
}
