package dev.behest.codegen.weave;

import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Loops;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.hook.Hooks;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * The P portions of one method that follow one another with only {@link Quiet} code between them.
 * Their arrays can stay on a device. The method calls {@link Hooks#hold} before them, and {@link
 * Hooks#release} on each way out of that code.
 */
final class Series implements Opcodes {
  private final String name;
  private final MethodNode method;
  private final AbstractInsnNode[] code;
  private final ControlFlow flow;
  private final BitSet portions = new BitSet();

  /** The instructions from which a portion may be reached quietly. */
  private final BitSet leading = new BitSet();

  private final List<AbstractInsnNode> starts = new ArrayList<>();
  private final List<AbstractInsnNode> fallingOut = new ArrayList<>();
  private final List<JumpInsnNode> jumpingOut = new ArrayList<>();

  private Series(String owner, MethodNode method) throws AnalyzerException {
    this.name = owner + "." + method.name + method.desc;
    this.method = method;
    this.code = method.instructions.toArray();
    this.flow = new ControlFlow(owner, method);
  }

  /** Returns null if the method has none. It is to be asked before any other weaving. */
  static @Nullable Series of(JobCode job, Quiet quiet, String owner, MethodNode method) {
    boolean leadsToOrder = job.leadsToOrder(method);
    // Orders that settle at a try block change its jumps.
    if (method.name.startsWith("<")
        || !quiet.hasPortion(owner, method)
        || (leadsToOrder && !method.tryCatchBlocks.isEmpty())) {
      return null;
    }
    try {
      Series series = new Series(owner, method);
      series.findLeading(
          series.quietCode(
              quiet, owner, leadsToOrder ? new Loops(job, owner, method, series.flow) : null));
      series.findWaysOut();
      return series.starts.isEmpty() ? null : series;
    } catch (AnalyzerException e) {
      return null;
    }
  }

  /** The calls after which a portion's arrays may stay. */
  List<AbstractInsnNode> starts() {
    return starts;
  }

  /** A handler could see how far the method had got, and running ahead reads arrays. */
  private BitSet quietCode(Quiet quiet, String owner, @Nullable Loops ahead) {
    BitSet found = new BitSet();
    for (int i = 0; i < code.length; i++) {
      if (flow.handlers(i).isEmpty() && (ahead == null || ahead.regionOf(i) == null)) {
        Quiet.Level level = quiet.of(owner, code[i]);
        found.set(i, level != Quiet.Level.LOUD);
        portions.set(i, level == Quiet.Level.PORTION);
      }
    }
    // A loop with no portion in it is left before it starts, so that its turns pay nothing.
    for (int from = 0; from < code.length; from++) {
      for (int to : flow.successors(from)) {
        if (to <= from && portions.get(to, from).isEmpty() && found.nextClearBit(to) <= from) {
          found.clear(to, from + 1);
        }
      }
    }
    return found;
  }

  private void findLeading(BitSet quiet) {
    leading.or(portions);
    for (int before = -1; before != leading.cardinality(); ) {
      before = leading.cardinality();
      for (int i = code.length - 1; i >= 0; i--) {
        if (quiet.get(i) && leadsOn(i)) {
          leading.set(i);
        }
      }
    }
  }

  private boolean leadsOn(int index) {
    return flow.successors(index).stream().anyMatch(leading::get);
  }

  private void findWaysOut() {
    Deque<Integer> todo = new ArrayDeque<>();
    portions.stream().filter(this::leadsOn).forEach(todo::add);
    BitSet held = new BitSet();
    todo.forEach(held::set);
    todo.forEach(index -> starts.add(code[index]));
    while (!todo.isEmpty()) {
      int from = todo.remove();
      for (int to : flow.successors(from)) {
        if (!leading.get(to)) {
          if (to != from + 1 && code[from] instanceof JumpInsnNode jump) {
            jumpingOut.add(jump);
          } else {
            fallingOut.add(code[from]);
          }
        } else if (!held.get(to)) {
          held.set(to);
          todo.add(to);
        }
      }
    }
  }

  /** To be called after all other weaving of the method. */
  void weave() {
    InsnList list = method.instructions;
    starts.forEach(call -> list.insertBefore(call, hook("hold")));
    fallingOut.forEach(insn -> list.insert(insn, hook("release")));
    for (JumpInsnNode jump : jumpingOut) {
      LabelNode stay = new LabelNode();
      InsnList way = hook("release");
      way.add(new JumpInsnNode(GOTO, jump.label));
      way.add(stay);
      list.insert(jump, way);
      jump.setOpcode(TryBlocks.opposite(jump.getOpcode()));
      jump.label = stay;
    }
    // Quiet code can still throw, and a portion's exception would have come first.
    LabelNode start = new LabelNode();
    LabelNode handler = new LabelNode();
    list.insert(start);
    list.add(handler);
    list.add(hook("release"));
    list.add(new InsnNode(ATHROW));
    method.tryCatchBlocks.add(new TryCatchBlockNode(start, handler, handler, null));
  }

  private InsnList hook(String hook) {
    InsnList call = new InsnList();
    call.add(new LdcInsnNode(name));
    call.add(
        new MethodInsnNode(
            INVOKESTATIC, Type.getInternalName(Hooks.class), hook, "(Ljava/lang/String;)V"));
    return call;
  }
}
