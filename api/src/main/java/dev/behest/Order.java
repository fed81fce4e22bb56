package dev.behest;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a procedure. A call to it becomes an order that may run on any client, and the caller goes
 * on until it first uses the result.
 *
 * <p>A procedure gets its arguments by value and changes nothing but its own temporaries and its
 * {@link InOut} and {@link Out} parameters. It may run more than once.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Order {
  /** Whether {@code behest submit} starts the job here. */
  boolean main() default false;

  /** How many clients may die while running one order before that order fails. */
  int attempts() default 3;

  /**
   * The seconds that one order may run, or wait for its own orders, before it fails. 0 is no limit.
   */
  int timeout() default 0;

  /** Whether a call may take the result of any earlier one with the same code and arguments. */
  boolean cache() default false;

  /**
   * Whether its P portions may use a device's own {@code exp}, {@code log}, {@code sin}, {@code
   * pow} and the like. Their last bits then depend on where a portion ran.
   */
  boolean fastMath() default false;

  /** Whether it may run only on a client that has a device. {@code --device java} overrides it. */
  boolean device() default false;

  /** The megabytes of a client's heap that one order needs to itself. */
  int memory() default 0;

  /** It may run only on a client that was started with each of these as a {@code --label}. */
  String[] labels() default {};
}
