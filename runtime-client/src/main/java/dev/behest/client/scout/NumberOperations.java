package dev.behest.client.scout;

import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DCONST_1;
import static org.objectweb.asm.Opcodes.DNEG;
import static org.objectweb.asm.Opcodes.FCMPG;
import static org.objectweb.asm.Opcodes.FCMPL;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.INEG;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.SIPUSH;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;

/**
 * The instructions that make numbers from numbers. One unknown operand makes the result unknown.
 */
final class NumberOperations {
  /** The constants that the opcodes from ICONST_M1 to DCONST_1 push. */
  private static final Object[] CONSTANTS = {-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d};

  /** What the opcodes from I2L to I2S convert from, and to. */
  private static final Type[] SOURCES = Type.getArgumentTypes("(IIIJJJFFFDDDIII)V");

  private static final Type[] TARGETS = Type.getArgumentTypes("(JFDIFDIJDIJFBCS)V");

  private NumberOperations() {}

  /** Returns false if the instruction is not one of them. */
  static boolean execute(AbstractInsnNode insn, Slots slots) {
    int opcode = insn.getOpcode();
    if (opcode >= ICONST_M1 && opcode <= DCONST_1) {
      Object constant = CONSTANTS[opcode - ICONST_M1];
      slots.push(constant, Slots.sizeOf(constant));
    } else if (opcode == BIPUSH || opcode == SIPUSH) {
      slots.push(((IntInsnNode) insn).operand, 1);
    } else if (opcode >= IADD && opcode <= LXOR) {
      // Opcodes for int and long, and for float and double, take turns.
      int size = 1 + opcode % 2;
      Object right = slots.pop(opcode >= ISHL && opcode <= LUSHR ? 1 : size);
      Object left = opcode >= INEG && opcode <= DNEG ? right : slots.pop(size);
      slots.push(
          left instanceof Number a && right instanceof Number b
              ? Arithmetic.apply(opcode, a, b)
              : Unknown.VALUE,
          size);
    } else if (opcode >= I2L && opcode <= I2S) {
      Type target = TARGETS[opcode - I2L];
      Object value = slots.pop(SOURCES[opcode - I2L].getSize());
      slots.push(
          Unknown.is(value) ? Unknown.VALUE : Slots.from(Slots.to(value, target), target),
          target.getSize());
    } else if (opcode >= LCMP && opcode <= DCMPG) {
      int size = opcode == FCMPL || opcode == FCMPG ? 1 : 2;
      Object right = slots.pop(size);
      Object left = slots.pop(size);
      slots.push(
          left instanceof Number a && right instanceof Number b
              ? (Object) compare(opcode, a, b)
              : Unknown.VALUE,
          1);
    } else {
      return false;
    }
    return true;
  }

  private static int compare(int opcode, Number left, Number right) {
    if (opcode == LCMP) {
      return Long.compare(left.longValue(), right.longValue());
    }
    double a = left.doubleValue();
    double b = right.doubleValue();
    return a == b ? 0 : a < b ? -1 : a > b || opcode == FCMPG || opcode == DCMPG ? 1 : -1;
  }
}
