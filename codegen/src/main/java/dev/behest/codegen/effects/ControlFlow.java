package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** A method's successors and exception handlers, by instruction index. */
public final class ControlFlow {
  /** A catch clause; {@code type} is empty for one that catches everything. */
  public record Handler(LabelNode start, String type) {}

  private final AbstractInsnNode[] code;
  private final List<Set<Integer>> successors = new ArrayList<>();
  private final List<List<Handler>> handlers = new ArrayList<>();
  private final List<BitSet> readByHandlers = new ArrayList<>();
  private final BitSet entersTry = new BitSet();

  public ControlFlow(String owner, MethodNode method) throws AnalyzerException {
    InsnList list = method.instructions;
    code = list.toArray();
    for (int i = 0; i < code.length; i++) {
      successors.add(new LinkedHashSet<>());
      handlers.add(new ArrayList<>());
      readByHandlers.add(new BitSet());
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      Handler handler = new Handler(block.handler, block.type == null ? "" : block.type);
      for (int i = list.indexOf(block.start); i < list.indexOf(block.end); i++) {
        handlers.get(i).add(handler);
      }
    }
    new Analyzer<BasicValue>(new BasicInterpreter()) {
      @Override
      protected void newControlFlowEdge(int from, int to) {
        successors.get(from).add(to);
        if (!handlers(from).containsAll(handlers(to))) {
          entersTry.set(nextInstruction(to));
        }
      }
    }.analyze(owner, method);
    if (!method.tryCatchBlocks.isEmpty()) {
      findLiveLocals(list);
    }
  }

  /** The handlers that cover the instruction at or after {@code index}, innermost first. */
  public List<Handler> handlers(int index) {
    return handlers.get(nextInstruction(index));
  }

  public Set<Integer> successors(int index) {
    return successors.get(index);
  }

  /** Whether some path comes to this instruction from outside one of its try blocks. */
  boolean entersTry(int index) {
    return entersTry.get(index);
  }

  /** Whether this instruction writes a local that a handler, or the code after one, could read. */
  public boolean writesLocalOfHandler(int index) {
    int local = code[index] instanceof IincInsnNode increment ? increment.var : stored(code[index]);
    return local >= 0 && readByHandlers.get(index).get(local);
  }

  /** Skips labels, line numbers and frames. */
  public int nextInstruction(int index) {
    int next = index;
    while (next < code.length - 1 && code[next].getOpcode() < 0) {
      next++;
    }
    return next;
  }

  private void findLiveLocals(InsnList list) {
    BitSet[] live = new BitSet[code.length];
    Arrays.setAll(live, _ -> new BitSet());
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int i = code.length - 1; i >= 0; i--) {
        BitSet before = new BitSet();
        for (int next : successors.get(i)) {
          before.or(live[next]);
        }
        if (stored(code[i]) >= 0) {
          before.clear(stored(code[i]));
        } else if (loaded(code[i]) >= 0) {
          before.set(loaded(code[i]));
        }
        for (Handler handler : handlers.get(i)) {
          readByHandlers.get(i).or(live[list.indexOf(handler.start())]);
        }
        before.or(readByHandlers.get(i));
        changed |= !before.equals(live[i]);
        live[i] = before;
      }
    }
  }

  /** The local that {@code insn} stores into, or -1. */
  public static int stored(AbstractInsnNode insn) {
    return insn.getOpcode() >= ISTORE && insn.getOpcode() <= ASTORE ? ((VarInsnNode) insn).var : -1;
  }

  /** The local that {@code insn} reads, or -1. */
  public static int loaded(AbstractInsnNode insn) {
    if (insn instanceof IincInsnNode increment) {
      return increment.var;
    }
    return insn.getOpcode() >= ILOAD && insn.getOpcode() <= ALOAD ? ((VarInsnNode) insn).var : -1;
  }
}
