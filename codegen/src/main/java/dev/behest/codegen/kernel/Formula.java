package dev.behest.codegen.kernel;

import java.util.List;
import java.util.function.LongUnaryOperator;
import org.objectweb.asm.Opcodes;

/**
 * A value that the host can work out before a launch. It is an int that is linear in the indices,
 * or a reference that does not depend on them.
 *
 * @param opcode the instruction that gives it. {@code ILOAD} stands for an index, {@code ALOAD} for
 *     a word of the launch, and {@code IALOAD} for any access to an array.
 * @param number the constant, or which index or word
 */
public record Formula(int opcode, int number, List<Formula> operands) implements Opcodes {
  /** A launch as {@link Kernel} has it: its words, and what the heap holds at a slot's number. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Launch(long[] words, LongUnaryOperator slots) {}

  /**
   * Whether the instruction passes Java's check in every iteration. Those of the formulas that it
   * is made of must have been found to pass.
   */
  public boolean passes(Launch launch) {
    long reference = operands.getFirst().at(0, 0, launch);
    if (opcode != IALOAD) {
      return (int) reference != 0;
    }
    // An index wraps around, but is exactly linear for as long as it stays in range.
    Formula index = operands.getLast();
    int origin = (int) index.at(0, 0, launch);
    long down = (launch.words[0] - 1) * ((int) index.at(1, 0, launch) - origin);
    long across = (launch.words[1] - 1) * ((int) index.at(0, 1, launch) - origin);
    return origin + Math.min(0, down) + Math.min(0, across) >= 0
        && origin + Math.max(0, down) + Math.max(0, across) < reference >>> Integer.SIZE;
  }

  /** Only the low half of an int counts. */
  private long at(int row, int column, Launch launch) {
    long a = operands.isEmpty() ? 0 : operands.getFirst().at(row, column, launch);
    long b = operands.size() < 2 ? 0 : operands.getLast().at(row, column, launch);
    return switch (opcode) {
      case LDC -> number;
      case ILOAD -> number == 0 ? row : column;
      case ALOAD -> launch.words[number];
      case IADD, IINC -> a + b;
      case ISUB -> a - b;
      case IMUL -> a * b;
      case INEG -> -a;
      case ISHL -> (int) a << (int) b;
      case ARRAYLENGTH -> a >>> Integer.SIZE;
      case GETFIELD -> launch.slots.applyAsLong(Integer.toUnsignedLong((int) a) + b);
      default -> throw new IllegalStateException("No formula has the opcode " + opcode);
    };
  }

  boolean isSteady() {
    return opcode != ILOAD && operands.stream().allMatch(Formula::isSteady);
  }

  int size() {
    return 1 + operands.stream().mapToInt(Formula::size).sum();
  }
}
