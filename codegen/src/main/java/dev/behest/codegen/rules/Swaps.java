package dev.behest.codegen.rules;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Finds {@code t = a; a = b; b = t;} in a loop, which gives both variables both objects. */
final class Swaps {
  private static final int LENGTH = 6;

  private Swaps() {}

  /** The last store of each swap. */
  static Set<AbstractInsnNode> in(InsnList code) {
    Set<AbstractInsnNode> stores = new HashSet<>();
    List<VarInsnNode> run = new ArrayList<>();
    for (AbstractInsnNode insn : code) {
      if (insn.getOpcode() == (run.size() % 2 == 0 ? Opcodes.ALOAD : Opcodes.ASTORE)) {
        run.add((VarInsnNode) insn);
        int size = run.size();
        if (size >= LENGTH
            && size % 2 == 0
            && isSwap(run.subList(size - LENGTH, size))
            && isInLoop(insn, code)) {
          stores.add(insn);
        }
      } else if (insn.getOpcode() >= 0) {
        run.clear();
      }
    }
    return stores;
  }

  private static boolean isSwap(List<VarInsnNode> moves) {
    return moves.get(0).var == moves.get(3).var
        && moves.get(1).var == moves.get(4).var
        && moves.get(2).var == moves.get(5).var;
  }

  private static boolean isInLoop(AbstractInsnNode insn, InsnList code) {
    for (AbstractInsnNode later = insn; later != null; later = later.getNext()) {
      if (later instanceof JumpInsnNode jump && code.indexOf(jump.label) < code.indexOf(insn)) {
        return true;
      }
    }
    return false;
  }
}
