package dev.behest.codegen.weave;

import dev.behest.codegen.classes.Procedures;
import org.objectweb.asm.Type;

/** What an instruction does with operands that may be unready. */
sealed interface Role {
  /** Calls a procedure. */
  record Order(Procedures.Callable callable) implements Role {}

  /** Casts, boxes, unboxes or converts its operand, which can be put off. */
  record Convert(Type target) implements Role {}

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
    /** The return from a procedure. */
    FORWARD,
    /** Anything else, which needs real values. */
    USE
  }
}
