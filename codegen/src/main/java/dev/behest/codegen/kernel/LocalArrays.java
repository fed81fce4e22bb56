package dev.behest.codegen.kernel;

import dev.behest.codegen.kernel.ClassFiles.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The arrays that one method makes. Each {@code new} has one C array for all its runs, so an array
 * must be done with before its method returns, and before the same {@code new} comes round again.
 */
final class LocalArrays implements Opcodes {
  static final int MOST_ELEMENTS = 256;

  private final Method method;
  private final InsnList code;
  private final StringBuilder declarations = new StringBuilder();

  LocalArrays(Method method) {
    this.method = method;
    this.code = method.node().instructions;
  }

  String declarations() {
    return declarations.toString();
  }

  /** Returns what follows {@code target =} in the statements that make the array. */
  String make(IntInsnNode insn, Frame<BasicValue> before, String target, Functions functions)
      throws UntranslatableException {
    int length = lengthOf(insn.getPrevious());
    if (length < 0 || length > MOST_ELEMENTS) {
      throw refusal(insn, "makes an array whose length is not a constant up to " + MOST_ELEMENTS);
    } else if (isStillInUse(insn, before)) {
      throw refusal(insn, "makes an array while the last one from there is still in use");
    }
    String type =
        switch (insn.operand) {
          case T_BOOLEAN, T_BYTE -> "char";
          case T_CHAR -> "ushort";
          case T_SHORT -> "short";
          case T_LONG -> "long";
          case T_FLOAT -> functions.declare(Kind.FLOAT);
          case T_DOUBLE -> functions.declare(Kind.DOUBLE);
          default -> "int";
        };
    functions.needLocalArrays();
    String name = "made" + code.indexOf(insn);
    declarations.append("  " + type + " " + name + "[" + Math.max(1, length) + "];\n");
    return "ref(heap, $2); $0.own = $1; for (int k = 0; k < $2; k++) $1[k] = 0"
        .replace("$0", target)
        .replace("$1", name)
        .replace("$2", String.valueOf(length));
  }

  void checkReturn(AbstractInsnNode insn, BasicValue result) throws UntranslatableException {
    if (Origins.of(result).stream().anyMatch(route -> route.root() < Route.STATICS)) {
      throw refusal(insn, "returns an array that it made; pass one in to be filled");
    }
  }

  /** Returns -1 unless the instruction pushes a small constant. */
  private static int lengthOf(AbstractInsnNode push) {
    int opcode = push.getOpcode();
    if (opcode >= ICONST_0 && opcode <= ICONST_5) {
      return opcode - ICONST_0;
    }
    return push instanceof IntInsnNode small && opcode != NEWARRAY ? small.operand : -1;
  }

  private boolean isStillInUse(AbstractInsnNode insn, Frame<BasicValue> frame) {
    int root = Origins.madeAt(code.indexOf(insn));
    for (int i = 0; i < frame.getStackSize(); i++) {
      if (Origins.mayStartAt(root, frame.getStack(i))) {
        return true;
      }
    }
    for (int local = 0; local < frame.getLocals(); local++) {
      if (Origins.mayStartAt(root, frame.getLocal(local)) && isReadAgain(local, insn)) {
        return true;
      }
    }
    return false;
  }

  private boolean isReadAgain(int local, AbstractInsnNode from) {
    BitSet seen = new BitSet();
    Deque<AbstractInsnNode> todo = new ArrayDeque<>(List.of(from));
    while (!todo.isEmpty()) {
      AbstractInsnNode insn = todo.pop();
      boolean isUse = insn instanceof VarInsnNode variable && variable.var == local;
      if (isUse && insn.getOpcode() == ALOAD) {
        return true;
      } else if (!isUse && !seen.get(code.indexOf(insn))) {
        seen.set(code.indexOf(insn));
        todo.addAll(successorsOf(insn));
      }
    }
    return false;
  }

  private static List<AbstractInsnNode> successorsOf(AbstractInsnNode insn) {
    List<AbstractInsnNode> next = new ArrayList<>();
    int opcode = insn.getOpcode();
    switch (insn) {
      case JumpInsnNode jump -> next.add(jump.label);
      case TableSwitchInsnNode cases -> {
        next.addAll(cases.labels);
        next.add(cases.dflt);
      }
      case LookupSwitchInsnNode cases -> {
        next.addAll(cases.labels);
        next.add(cases.dflt);
      }
      default -> {}
    }
    boolean goesOn = (opcode < GOTO || opcode > RETURN) && opcode != ATHROW;
    if (goesOn && insn.getNext() != null) {
      next.add(insn.getNext());
    }
    return next;
  }

  private UntranslatableException refusal(AbstractInsnNode insn, String reason) {
    return new UntranslatableException(method.place(insn), reason);
  }
}
