package dev.behest.client.scout;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DRETURN;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X1;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.DUP_X2;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FSTORE;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFGE;
import static org.objectweb.asm.Opcodes.IFGT;
import static org.objectweb.asm.Opcodes.IFLE;
import static org.objectweb.asm.Opcodes.IFLT;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPEQ;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LOOKUPSWITCH;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.behest.codegen.ahead.Span;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Follows a method's control flow, on values that may be unknown. */
final class Interpreter {
  private static final int MAX_DEPTH = 100;

  /** A merge is followed just far enough to see what it spoils. */
  private static final int STEPS_OF_A_MERGE = 1 << 9;

  /** A helper that runs longer than this is skipped, in case no argument needs it. */
  private static final int STEPS_OF_A_HELPER = 1 << 24;

  private final Terrain terrain;
  private final Trail trail;
  private final Invocations invocations;
  private final ObjectOperations objects;
  private int depth;

  /** The step at which the outermost helper that makes no orders is given up. */
  private long deadline = Long.MAX_VALUE;

  Interpreter(Terrain terrain, Trail trail) {
    ShadowHeap heap = new ShadowHeap(terrain.inertness);
    this.terrain = terrain;
    this.trail = trail;
    this.invocations = new Invocations(terrain, heap, trail, this);
    this.objects = new ObjectOperations(terrain, heap, invocations);
  }

  @Nullable Object call(Routine routine, Type[] types, @Nullable Object[] operands)
      throws Throwable {
    if (depth == MAX_DEPTH) {
      throw new Unknown.Skip();
    }
    var method = routine.member.method();
    Slots slots = new Slots(new Object[method.maxLocals + method.maxStack], method.maxLocals);
    boolean isMerge = false;
    for (int i = 0, local = 0; i < operands.length; local += types[i++].getSize()) {
      slots.set(local, operands[i]);
      isMerge |= Unknown.is(operands[i]);
    }
    long outer = deadline;
    if (!routine.leadsToOrder) {
      deadline = Math.min(outer, trail.steps() + (isMerge ? STEPS_OF_A_MERGE : STEPS_OF_A_HELPER));
    }
    depth++;
    try {
      return run(routine, slots, 0, new Span(0, routine.code.length));
    } finally {
      depth--;
      deadline = outer;
    }
  }

  /** Runs until the method returns, or leaves {@code within}. */
  @Nullable Object run(Routine routine, Slots slots, int start, Span within) throws Throwable {
    for (int at = start; within.contains(at); ) {
      AbstractInsnNode insn = routine.code[at];
      int opcode = insn.getOpcode();
      if (opcode < 0) {
        at++;
        continue;
      }
      trail.step();
      if (trail.steps() > deadline) {
        throw new Unknown.Skip();
      } else if (opcode >= IRETURN && opcode <= RETURN) {
        return opcode == RETURN || slots.tookUnknownBranch
            ? Unknown.VALUE
            : slots.pop(opcode == LRETURN || opcode == DRETURN ? 2 : 1);
      } else if ((opcode >= IFEQ && opcode <= LOOKUPSWITCH)
          || opcode == IFNULL
          || opcode == IFNONNULL) {
        at = jump(routine, at, slots);
      } else {
        execute(routine, at++, slots);
      }
    }
    return null;
  }

  private void execute(Routine routine, int at, Slots slots) throws Throwable {
    AbstractInsnNode insn = routine.code[at];
    int opcode = insn.getOpcode();
    switch (opcode) {
      case ILOAD, FLOAD, ALOAD -> slots.push(slots.get(((VarInsnNode) insn).var), 1);
      case LLOAD, DLOAD -> slots.push(slots.get(((VarInsnNode) insn).var), 2);
      case ISTORE, FSTORE, ASTORE -> slots.set(((VarInsnNode) insn).var, slots.pop(1));
      case LSTORE, DSTORE -> slots.set(((VarInsnNode) insn).var, slots.pop(2));
      case IINC -> {
        IincInsnNode increment = (IincInsnNode) insn;
        slots.set(
            increment.var,
            slots.get(increment.var) instanceof Integer old
                ? (Object) (old + increment.incr)
                : Unknown.VALUE);
      }
      case POP, MONITORENTER, MONITOREXIT -> slots.pop(1);
      case POP2 -> slots.pop(2);
      case DUP, DUP_X1, DUP_X2 -> slots.duplicate(1, opcode - DUP);
      case DUP2, DUP2_X1, DUP2_X2 -> slots.duplicate(2, opcode - DUP2);
      case SWAP -> {
        Object top = slots.pop(1);
        Object below = slots.pop(1);
        slots.push(top, 1);
        slots.push(below, 1);
      }
      case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
          invoke(routine, at, slots);
      case ATHROW -> throw new Unknown.Stop();
      default -> {
        if (!NumberOperations.execute(insn, slots)) {
          objects.execute(routine, at, slots);
        }
      }
    }
  }

  private void invoke(Routine routine, int at, Slots slots) throws Throwable {
    if (routine.links[at] == null) {
      routine.links[at] = terrain.callee((MethodInsnNode) routine.code[at]);
    }
    Callee callee = (Callee) requireNonNull(routine.links[at]);
    @Nullable Object[] operands = slots.pop(callee.operands);
    trail.comeTo(routine, at);
    Object result;
    try {
      result = invocations.invoke(callee, operands);
    } catch (Unknown.Skip skip) {
      result = Unknown.VALUE;
    }
    if (callee.isConstructor && operands[0] != null) {
      slots.replace(operands[0], result);
    }
    slots.push(result, callee.result.getSize());
  }

  private int jump(Routine routine, int at, Slots slots) {
    AbstractInsnNode insn = routine.code[at];
    int next;
    if (insn instanceof JumpInsnNode jump) {
      Boolean taken = jump.getOpcode() == GOTO ? Boolean.TRUE : test(jump.getOpcode(), slots);
      next =
          taken == null
              ? guessBranch(routine, at, slots)
              : taken ? routine.indexOf(jump.label) : at + 1;
    } else {
      next =
          slots.pop(1) instanceof Integer key
              ? routine.indexOf(caseOf(insn, key))
              : guessBranch(routine, at, slots);
    }
    if (next <= at && routine.leadsToOrder && routine.isHeadOfLoop(next)) {
      trail.turn(routine.code[next]);
    }
    return next;
  }

  private static int guessBranch(Routine routine, int at, Slots slots) {
    slots.tookUnknownBranch = true;
    return routine.loops().likelySuccessor(at);
  }

  /** Returns null if the outcome is unknown. */
  @SuppressWarnings("ReferenceEquality")
  private static @Nullable Boolean test(int opcode, Slots slots) {
    boolean binary = opcode >= IF_ICMPEQ && opcode <= IF_ACMPNE;
    Object right = binary ? slots.pop(1) : opcode <= IFLE ? (Object) 0 : null;
    Object left = slots.pop(1);
    if (Unknown.is(left) || Unknown.is(right)) {
      return null;
    } else if (opcode >= IF_ACMPEQ) {
      return (left == right) == (opcode == IF_ACMPEQ || opcode == IFNULL);
    }
    int sign = Integer.compare((Integer) requireNonNull(left), (Integer) requireNonNull(right));
    return switch (binary ? opcode - IF_ICMPEQ + IFEQ : opcode) {
      case IFEQ -> sign == 0;
      case IFNE -> sign != 0;
      case IFLT -> sign < 0;
      case IFGE -> sign >= 0;
      case IFGT -> sign > 0;
      default -> sign <= 0;
    };
  }

  private static LabelNode caseOf(AbstractInsnNode insn, int key) {
    if (insn instanceof TableSwitchInsnNode table) {
      return key >= table.min && key <= table.max ? table.labels.get(key - table.min) : table.dflt;
    }
    LookupSwitchInsnNode lookUp = (LookupSwitchInsnNode) insn;
    int index = lookUp.keys.indexOf(key);
    return index >= 0 ? lookUp.labels.get(index) : lookUp.dflt;
  }
}
