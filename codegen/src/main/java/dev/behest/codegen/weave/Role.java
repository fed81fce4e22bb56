package dev.behest.codegen.weave;

import dev.behest.codegen.classes.Procedures;
import dev.behest.hook.Access;
import org.objectweb.asm.Type;

/** What an instruction does with operands that may be unready. */
sealed interface Role {
  /** Calls a procedure. */
  record Order(Procedures.Callable callable, boolean mayPrint) implements Role {}

  /** Casts, boxes, unboxes or converts its operand, which can be put off. */
  record Convert(Type target) implements Role {}

  /**
   * Arithmetic, which can be put off.
   *
   * @param operation a constant for the runtime: an opcode or a method handle
   * @param needsDivisor whether it throws if its last operand is zero
   */
  record Compute(Object operation, Type result, boolean needsDivisor) implements Role {}

  /** Uses an array, a collection or the console. */
  record Touch(Access access) implements Role {}

  enum Simple implements Role {
    LOAD,
    STORE,
    INCREMENT,
    DUPLICATE,
    DISCARD,
    /** {@code Data.of} or {@code set}. */
    FILL_BOX,
    /** A {@code Data.get} whose value goes straight into an order. */
    READ_BOX,
    /** The return from a procedure or a lambda. */
    FORWARD,
    /** Anything else, which needs real values. */
    USE
  }
}
