package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.behest.Data;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.effects.Effects;
import dev.behest.codegen.effects.Guard;
import dev.behest.codegen.weave.Step.Operand;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Finds, for each instruction, which values may be unready and whether orders may be pending. */
final class MethodPlan {
  private static final String DATA = Type.getInternalName(Data.class);

  private final MethodNode method;
  private final AbstractInsnNode[] code;
  private final Procedures procedures;
  private final ControlFlow flow;
  private final List<Guard> guards;
  private final StackTypes types;
  private final @Nullable Step[] steps;
  private final String key;

  MethodPlan(String owner, MethodNode method, Procedures procedures, Effects effects)
      throws AnalyzerException {
    this.method = method;
    this.code = method.instructions.toArray();
    this.procedures = procedures;
    this.flow = new ControlFlow(owner, method);
    this.guards = effects.guards(owner, method, flow);
    this.types = new StackTypes(owner, method);
    this.steps = new Step[code.length];
    this.key = owner.replace('/', '.') + "." + method.name + method.desc;
    new Analyzer<>(new Readiness.Tracker()) {
      @Override
      protected Frame<Readiness> newFrame(int locals, int stack) {
        return new State(locals, stack);
      }

      @Override
      protected Frame<Readiness> newFrame(Frame<? extends Readiness> frame) {
        return newFrame(frame.getLocals(), frame.getMaxStackSize()).init(frame);
      }
    }.analyze(owner, method);
  }

  /** The method's key, if it is a procedure. */
  String key() {
    return key;
  }

  ControlFlow flow() {
    return flow;
  }

  /** Null for a label, line number or frame, and for code that is never reached. */
  @Nullable Step step(int index) {
    return steps[index];
  }

  Stream<Step> steps() {
    return Arrays.stream(steps).filter(Objects::nonNull);
  }

  /** The types that awaited values are cast to. */
  Stream<Type> awaitedTypes() {
    return steps().flatMap(step -> step.awaited().stream()).map(Operand::type);
  }

  private Role roleOf(int index) {
    AbstractInsnNode insn = code[index];
    int opcode = insn.getOpcode();
    Procedures.Callable callable = orderAt(index);
    Type target = Conversions.targetOf(insn);
    if (callable != null) {
      return new Role.Order(callable);
    } else if (target != null) {
      return new Role.Convert(target);
    } else if (opcode == IINC) {
      return Role.Simple.INCREMENT;
    } else if (ControlFlow.loaded(insn) >= 0) {
      return Role.Simple.LOAD;
    } else if (ControlFlow.stored(insn) >= 0) {
      return Role.Simple.STORE;
    } else if (opcode == DUP || (opcode == DUP2 && types.before(index).getLast().getSize() == 2)) {
      return Role.Simple.DUPLICATE;
    } else if (opcode == POP || opcode == POP2) {
      return Role.Simple.DISCARD;
    } else if (opcode >= IRETURN && opcode <= ARETURN && mayForward(index)) {
      return Role.Simple.FORWARD;
    } else if (insn instanceof MethodInsnNode call && call.owner.equals(DATA)) {
      if (call.name.equals("of") || call.name.equals("set")) {
        return Role.Simple.FILL_BOX;
      } else if (call.name.equals("get") && goesStraightIntoOrder(index)) {
        return Role.Simple.READ_BOX;
      }
    }
    return Role.Simple.USE;
  }

  private Procedures.@Nullable Callable orderAt(int index) {
    return code[index] instanceof MethodInsnNode call && !types.isBeforeSuper(index)
        ? procedures.orderedBy(call.getOpcode(), call.owner, call.name, call.desc)
        : null;
  }

  /** An instance procedure might be entered through an override, which would see a placeholder. */
  private boolean mayForward(int index) {
    return (method.access & ACC_STATIC) != 0
        && procedures.withKey(key) != null
        && flow.handlers(index).isEmpty();
  }

  /** Whether the next thing to take the result of this instruction is a procedure call. */
  private boolean goesStraightIntoOrder(int index) {
    int position = types.before(index).size() - 1;
    for (int i = index + 1; i < code.length - 1; i++) {
      int size = types.before(i).size();
      if (size <= position) {
        return false;
      }
      if (code[i].getOpcode() < 0 || Conversions.targetOf(code[i]) != null) {
        continue;
      }
      Procedures.Callable callable = orderAt(i);
      if (callable != null && size - callable.procedure().operands().size() <= position) {
        return true;
      }
      // What leaves the value on top, or leaves less, has consumed it.
      if (types.before(i + 1).size() <= position + 1 && !(code[i] instanceof JumpInsnNode)) {
        return false;
      }
    }
    return false;
  }

  private final class State extends Frame<Readiness> {
    private boolean pending;
    private int popped;

    State(int locals, int stack) {
      super(locals, stack);
    }

    @Override
    public Frame<Readiness> init(Frame<? extends Readiness> frame) {
      pending = ((State) frame).pending;
      return super.init(frame);
    }

    @Override
    public boolean merge(Frame<? extends Readiness> frame, Interpreter<Readiness> interpreter)
        throws AnalyzerException {
      boolean nowPending = !pending && ((State) frame).pending;
      pending |= nowPending;
      return super.merge(frame, interpreter) || nowPending;
    }

    /** Called on the way into a handler, by when all orders have settled. */
    @Override
    public void clearStack() {
      super.clearStack();
      pending = false;
    }

    @Override
    public Readiness pop() {
      popped++;
      return super.pop();
    }

    @Override
    public void execute(AbstractInsnNode insn, Interpreter<Readiness> interpreter)
        throws AnalyzerException {
      int index = method.instructions.indexOf(insn);
      List<Operand> stack = new ArrayList<>();
      for (Type type : types.before(index)) {
        Readiness entry = getStack(stack.size());
        stack.add(new Operand(stack.size(), type, entry.unready(), entry.copyOf()));
      }
      int loaded = ControlFlow.loaded(insn);
      boolean localUnready = loaded >= 0 && getLocal(loaded).unready();
      popped = 0;
      super.execute(insn, interpreter);
      List<Operand> operands = List.copyOf(stack.subList(stack.size() - popped, stack.size()));

      Role role = roleOf(index);
      boolean returns = insn.getOpcode() >= IRETURN && insn.getOpcode() <= RETURN;
      Guard guard = returns ? Guard.SETTLE : guards.get(index);
      boolean converts = role instanceof Role.Convert && operands.getFirst().unready();
      boolean orders = role instanceof Role.Order;
      boolean pendingAfter = orders || converts || (pending && guard != Guard.SETTLE);
      // An instruction may be visited again with less known, and the last visit decides.
      Step step =
          new Step(role, guard, operands, stack.size(), pending, pendingAfter, localUnready);
      steps[index] = step;
      pending = pendingAfter;

      boolean hasResult = getStackSize() > step.resultPosition();
      if (hasResult && (orders || converts || role == Role.Simple.READ_BOX)) {
        push(super.pop().withUnready(true));
      } else if (role == Role.Simple.LOAD) {
        push(super.pop().withCopyOf(loaded));
      } else if (role == Role.Simple.USE) {
        // A stack shuffle pushes back what it popped, which has been awaited.
        for (int i = step.resultPosition(); i < getStackSize(); i++) {
          setStack(i, getStack(i).withUnready(false));
        }
      }
      trackCopies(insn, step);
    }

    /** A wait also writes the value back to the local that it came from. */
    private void trackCopies(AbstractInsnNode insn, Step step) {
      for (Operand operand : step.awaited()) {
        if (operand.copyOf() != Readiness.NO_LOCAL) {
          setLocal(operand.copyOf(), getLocal(operand.copyOf()).withUnready(false));
        }
      }
      if (ControlFlow.stored(insn) >= 0) {
        int local = ControlFlow.stored(insn);
        setLocal(local, getLocal(local).withCopyOf(Readiness.NO_LOCAL));
        forgetCopies(copyOf -> Math.abs(copyOf - local) <= 1);
      } else if (insn.getOpcode() == IINC) {
        forgetCopies(copyOf -> copyOf == ControlFlow.loaded(insn));
      } else if (insn instanceof JumpInsnNode
          || insn instanceof TableSwitchInsnNode
          || insn instanceof LookupSwitchInsnNode) {
        // Past a jump the verifier may see the copy and the local as different types.
        forgetCopies(_ -> true);
      }
    }

    private void forgetCopies(Predicate<Integer> ofLocal) {
      for (int i = 0; i < getStackSize(); i++) {
        if (ofLocal.test(getStack(i).copyOf())) {
          setStack(i, getStack(i).withCopyOf(Readiness.NO_LOCAL));
        }
      }
    }
  }
}
