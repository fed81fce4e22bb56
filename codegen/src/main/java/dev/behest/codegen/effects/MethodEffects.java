package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SASTORE;

import dev.behest.Data;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.Procedures;
import dev.behest.hook.Procedure.Mode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/**
 * Finds the guard of each instruction of one method.
 *
 * <p>A write is invisible if its target is fresh. A fresh object can only escape through an
 * instruction that has a guard, so there is no tracking of aliases: every such instruction makes
 * all objects stale. So does entering a try block, whose handler can reach what was made before.
 */
final class MethodEffects {
  private static final String DATA = Type.getInternalName(Data.class);

  private final Effects effects;
  private final Procedures procedures;
  private final String owner;
  private final MethodNode method;
  private final ControlFlow flow;
  private final Guard[] guards;

  /** While summing up: the effect on trial, which a call of the method to itself is given. */
  private @Nullable Effect assumed;

  private boolean disproved;

  MethodEffects(
      Effects effects, Procedures procedures, String owner, MethodNode method, ControlFlow flow) {
    this.effects = effects;
    this.procedures = procedures;
    this.owner = owner;
    this.method = method;
    this.flow = flow;
    this.guards = new Guard[method.instructions.size()];
  }

  List<Guard> guards() throws AnalyzerException {
    Arrays.fill(guards, Guard.NONE);
    new Analyzer<>(new Origin.Tracker()) {
      @Override
      protected Frame<Origin> newFrame(int locals, int stack) {
        return new Origins(locals, stack);
      }

      @Override
      protected Frame<Origin> newFrame(Frame<? extends Origin> frame) {
        return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
      }

      @Override
      protected void init(String owner, MethodNode method) {
        if (assumed == Effect.WRITES_FIRST) {
          getFrames()[0].setLocal(0, new Origin(1, true, null));
        }
      }
    }.analyze(owner, method);
    return List.of(guards);
  }

  /** The least effect that covers all that the method does. */
  Effect summary() throws AnalyzerException {
    if (holds(Effect.NOTHING)) {
      return Effect.NOTHING;
    }
    Type[] parameters = Type.getArgumentTypes(method.desc);
    boolean firstIsObject =
        (method.access & ACC_STATIC) == 0
            || (parameters.length > 0 && parameters[0].getSort() >= Type.ARRAY);
    return firstIsObject && holds(Effect.WRITES_FIRST) ? Effect.WRITES_FIRST : Effect.ANYTHING;
  }

  private boolean holds(Effect effect) throws AnalyzerException {
    assumed = effect;
    disproved = false;
    guards();
    return !disproved;
  }

  private Guard guardOf(AbstractInsnNode insn, Origins before) {
    int opcode = insn.getOpcode();
    if (insn instanceof MethodInsnNode call) {
      return guardOfCall(call, before);
    }
    if (insn instanceof InvokeDynamicInsnNode call) {
      return unless(JdkEffects.isHarmless(call));
    }
    if (opcode == PUTFIELD) {
      return unless(before.below(1).fresh());
    }
    if (opcode >= IASTORE && opcode <= SASTORE) {
      return unless(before.below(2).fresh());
    }
    return unless(opcode != PUTSTATIC && opcode != MONITORENTER);
  }

  private Guard guardOfCall(MethodInsnNode call, Origins before) {
    Procedures.Callable ordered =
        procedures.orderedBy(call.getOpcode(), call.owner, call.name, call.desc);
    if (ordered != null) {
      return ordered.procedure().modes().stream().allMatch(Mode.IN::equals)
          ? Guard.NONE
          : Guard.EXEMPT;
    }
    if (call.owner.equals(DATA)) {
      return switch (call.name) {
        case "of", "empty", "get" -> Guard.NONE;
        case "set" -> Guard.EXEMPT;
        default -> Guard.SETTLE;
      };
    }
    if (call.owner.startsWith("[")) {
      return unless(call.name.equals("clone"));
    }
    boolean hasReceiver = call.getOpcode() != INVOKESTATIC;
    int last = Type.getArgumentCount(call.desc) - (hasReceiver ? 0 : 1);
    Member target = effects.target(call, hasReceiver ? before.below(last).exactClass() : null);
    boolean harmless =
        switch (effectOf(target)) {
          case NOTHING -> true;
          case WRITES_FIRST -> before.below(last).fresh();
          case WRITES_THIRD -> before.below(last - 2).fresh();
          case ANYTHING -> false;
        };
    if (!harmless && hasReceiver) {
      Origin receiver = before.below(last);
      // A fresh collection of the program's own class could let itself escape.
      boolean mayBeInert =
          receiver.exactClass() == null || receiver.exactClass().startsWith("java/");
      if (mayBeInert && JdkEffects.readsCollection(call.owner, call.name, receiver.fresh())) {
        return Guard.UNLESS_INERT;
      }
    }
    return unless(harmless);
  }

  private Effect effectOf(@Nullable Member target) {
    if (target == null || disproved) {
      return Effect.ANYTHING;
    }
    return assumed != null && target.method().equals(method) ? assumed : effects.of(target);
  }

  private static Guard unless(boolean invisible) {
    return invisible ? Guard.NONE : Guard.SETTLE;
  }

  private final class Origins extends Frame<Origin> {
    Origins(int locals, int stack) {
      super(locals, stack);
    }

    Origin below(int depth) {
      return getStack(getStackSize() - 1 - depth);
    }

    @Override
    public void execute(AbstractInsnNode insn, Interpreter<Origin> interpreter)
        throws AnalyzerException {
      int index = method.instructions.indexOf(insn);
      // A method's own handlers matter to its own orders, and not to what its callers can see.
      boolean mindHandlers = assumed == null;
      if (mindHandlers && flow.entersTry(index)) {
        escapeAll();
      }
      Guard guard =
          mindHandlers && flow.writesLocalOfHandler(index) ? Guard.SETTLE : guardOf(insn, this);
      // An instruction may be visited again with less known, and the last visit decides.
      guards[index] = guard;
      disproved |= assumed != null && guard != Guard.NONE;
      super.execute(insn, interpreter);
      if (guard == Guard.SETTLE || guard == Guard.EXEMPT) {
        escapeAll();
      }
    }

    /** Called on the way into a handler, after an instruction that may have done anything. */
    @Override
    public void clearStack() {
      super.clearStack();
      escapeAll();
    }

    private void escapeAll() {
      for (int i = 0; i < getLocals(); i++) {
        setLocal(i, getLocal(i).escaped());
      }
      for (int i = 0; i < getStackSize(); i++) {
        setStack(i, getStack(i).escaped());
      }
    }
  }
}
