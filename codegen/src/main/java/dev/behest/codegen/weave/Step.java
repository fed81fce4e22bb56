package dev.behest.codegen.weave;

import dev.behest.codegen.effects.Guard;
import dev.behest.hook.Procedure.Mode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * What the weaver needs to know of one instruction.
 *
 * @param operands what it pops, deepest first
 * @param localUnready whether the local that it reads, if any, may be unready
 */
record Step(
    Role role,
    Guard guard,
    List<Operand> operands,
    int stackSize,
    Pending before,
    Pending after,
    boolean localUnready) {
  /** What the method may have pending. Each includes the one before. */
  enum Pending {
    NOTHING,
    ORDERS,
    /** Also writes that are held back, or orders with {@code @InOut} arguments. */
    CHANGES;

    boolean any() {
      return this != NOTHING;
    }

    Pending atLeast(Pending other) {
      return compareTo(other) >= 0 ? this : other;
    }
  }

  /** A stack entry; {@code position} counts from the bottom. */
  record Operand(int position, Type type, boolean unready, int copyOf, @Nullable String source) {}

  /** The operands that may be unready and are needed here. */
  List<Operand> awaited() {
    return operands.stream().filter(operand -> operand.unready() && needs(operand)).toList();
  }

  /** The operands that may be unready and can stay so. */
  List<Operand> carried() {
    return operands.stream().filter(operand -> operand.unready() && !needs(operand)).toList();
  }

  /** Where the instruction's result goes. */
  int resultPosition() {
    return stackSize - operands.size();
  }

  private boolean needs(Operand operand) {
    int index = operand.position() - resultPosition();
    boolean isLast = index == operands.size() - 1;
    return switch (role) {
      case Role.Order order -> order.callable().procedure().modes().get(index) != Mode.IN;
      case Role.Convert _ -> false;
      case Role.Compute compute -> compute.needsDivisor() && isLast;
      case Role.Touch touch -> !(touch.access().isWrite() && isLast && !isPrintStream(operand));
      case Role.Simple simple ->
          switch (simple) {
            case LOAD, STORE, INCREMENT, DUPLICATE, DISCARD -> false;
            case FILL_BOX -> !isLast;
            case READ_BOX, FORWARD, USE -> true;
          };
    };
  }

  /** The one operand of {@code println()} is not a value to print. */
  private static boolean isPrintStream(Operand operand) {
    return operand.type().getDescriptor().equals("Ljava/io/PrintStream;");
  }
}
