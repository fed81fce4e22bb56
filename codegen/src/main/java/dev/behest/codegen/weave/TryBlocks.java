package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;

import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.effects.ControlFlow.Handler;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Sends each order's failure to the handlers that covered its call, and to no others.
 *
 * <p>Orders settle wherever the set of covering handlers changes, so all pending orders were made
 * under the current set. And an exception that the method meets while orders are pending first goes
 * to a detour that settles them under that set: their failures came earlier and must win.
 */
final class TryBlocks {
  /** A stretch of instructions with the same handlers, during which orders may be pending. */
  private record Stretch(List<Handler> handlers, LabelNode start, LabelNode end) {}

  private final MethodNode method;
  private final ControlFlow flow;
  private final Shadows shadows;
  private final List<Stretch> stretches = new ArrayList<>();
  private @Nullable Stretch open;

  TryBlocks(MethodNode method, ControlFlow flow, Shadows shadows) {
    this.method = method;
    this.flow = flow;
    this.shadows = shadows;
  }

  /** To be called for each instruction in order, before any other code is written for it. */
  void begin(int index, Step step, MethodNode before) {
    List<Handler> handlers = flow.handlers(index);
    if (open != null && !(step.before().any() && open.handlers().equals(handlers))) {
      before.instructions.add(open.end());
      open = null;
    }
    if (open == null && step.before().any()) {
      open = new Stretch(handlers, new LabelNode(), new LabelNode());
      stretches.add(open);
      before.instructions.add(open.start());
    }
  }

  /** Settles on each way out of the instruction that leads to other handlers. */
  void end(int index, AbstractInsnNode insn, Step step, MethodNode before, MethodNode after) {
    List<Handler> handlers = flow.handlers(index);
    List<Integer> exits =
        flow.successors(index).stream().filter(to -> !flow.handlers(to).equals(handlers)).toList();
    if (!step.after().any() || exits.isEmpty()) {
      return;
    }
    if (insn.getOpcode() == GOTO
        || insn instanceof TableSwitchInsnNode
        || insn instanceof LookupSwitchInsnNode) {
      shadows.callWithScope(before, "settle");
      return;
    }
    // Only the way out may settle: this could be the test of a loop that makes orders.
    if (insn instanceof JumpInsnNode jump && exits.stream().anyMatch(to -> to != index + 1)) {
      LabelNode stay = new LabelNode();
      shadows.callWithScope(after, "settle");
      after.instructions.add(new JumpInsnNode(GOTO, jump.label));
      after.instructions.add(stay);
      jump.setOpcode(opposite(jump.getOpcode()));
      jump.label = stay;
    }
    if (exits.contains(index + 1)) {
      shadows.callWithScope(after, "settle");
    }
  }

  /** Adds the detours. */
  void finish() {
    if (open != null) {
      method.instructions.add(open.end());
    }
    method.tryCatchBlocks.stream().map(block -> block.handler).distinct().forEach(this::dropStack);
    Map<List<Handler>, LabelNode> detours = new LinkedHashMap<>();
    for (Stretch stretch : stretches) {
      LabelNode detour = detours.computeIfAbsent(stretch.handlers(), this::addDetour);
      method.tryCatchBlocks.addFirst(
          new TryCatchBlockNode(stretch.start(), stretch.end(), detour, null));
    }
  }

  /** An exception empties the stack, so the stack's shadows go too. */
  private void dropStack(LabelNode handler) {
    MethodNode code = new MethodNode();
    shadows.clearStack(code);
    method.instructions.insert(handler, code.instructions);
  }

  private LabelNode addDetour(List<Handler> handlers) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    method.instructions.add(start);
    shadows.callWithScope(method, "settle");
    method.visitInsn(ATHROW);
    method.instructions.add(end);
    for (Handler handler : handlers) {
      String type = handler.type().isEmpty() ? null : handler.type();
      method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, handler.start(), type));
    }
    return start;
  }

  /** Conditional jumps come in pairs, the first of them odd except for the null tests. */
  static int opposite(int opcode) {
    return opcode == IFNULL || opcode == IFNONNULL ? opcode ^ 1 : ((opcode + 1) ^ 1) - 1;
  }
}
