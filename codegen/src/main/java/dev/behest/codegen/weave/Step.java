package dev.behest.codegen.weave;

import dev.behest.codegen.effects.Guard;
import dev.behest.hook.Procedure.Mode;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * What the weaver needs to know of one instruction.
 *
 * @param operands what it pops, deepest first
 * @param pendingBefore whether orders of this method may be pending when it is reached
 * @param localUnready whether the local that it reads, if any, may be unready
 */
record Step(
    Role role,
    Guard guard,
    List<Operand> operands,
    int stackSize,
    boolean pendingBefore,
    boolean pendingAfter,
    boolean localUnready) {
  /** A stack entry; {@code position} counts from the bottom. */
  record Operand(int position, Type type, boolean unready, int copyOf) {}

  /** The operands that may be unready and are needed here. */
  List<Operand> awaited() {
    return operands.stream().filter(operand -> operand.unready() && needs(operand)).toList();
  }

  /** Where the instruction's result goes. */
  int resultPosition() {
    return stackSize - operands.size();
  }

  private boolean needs(Operand operand) {
    int index = operand.position() - resultPosition();
    return switch (role) {
      case Role.Order order -> order.callable().procedure().modes().get(index) != Mode.IN;
      case Role.Convert _ -> false;
      case Role.Simple simple ->
          switch (simple) {
            case LOAD, STORE, INCREMENT, DUPLICATE, DISCARD -> false;
            case FILL_BOX -> index < operands.size() - 1;
            case READ_BOX, FORWARD, USE -> true;
          };
    };
  }
}
