package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.effects.Effects;
import dev.behest.codegen.effects.Guard;
import dev.behest.codegen.weave.Step.Operand;
import dev.behest.codegen.weave.Step.Pending;
import dev.behest.hook.Access;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Finds, for each instruction, which values may be unready and whether orders may be pending. */
final class MethodPlan {
  private final MethodNode method;
  private final Roles roles;
  private final ControlFlow flow;
  private final List<Guard> guards;
  private final StackTypes types;
  private final @Nullable Step[] steps;
  private final String key;
  private final boolean isProcedure;

  private final Set<String> storesResults = new HashSet<>();

  MethodPlan(String owner, MethodNode method, Procedures procedures, Effects effects)
      throws AnalyzerException {
    this.method = method;
    this.flow = new ControlFlow(owner, method);
    this.guards = effects.guards(owner, method, flow);
    this.types = new StackTypes(owner, method);
    this.steps = new Step[method.instructions.size()];
    this.key = owner.replace('/', '.') + "." + method.name + method.desc;
    this.isProcedure = procedures.withKey(key) != null;
    this.roles = new Roles(method, isProcedure, procedures, effects, flow, types);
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

  /** Its class, name and descriptor, as a procedure's key has them. */
  String key() {
    return key;
  }

  /** Whether a Java caller waits for it to return. */
  boolean mayHaveCallers() {
    return !isProcedure && !method.name.equals("main") && !Roles.isLambda(method);
  }

  StackTypes types() {
    return types;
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
    return steps()
        .flatMap(
            step -> (step.role() instanceof Role.Touch ? step.operands() : step.awaited()).stream())
        .filter(Operand::unready)
        .map(Operand::type);
  }

  /** The type of what the instruction pushes. */
  Type resultOf(int index) {
    List<Type> after = types.before(index + 1);
    return after.isEmpty() ? Type.VOID_TYPE : after.getLast();
  }

  /** Whether the method can make an order after this instruction. */
  boolean leadsToOrder(int index) {
    return roles.leadsToOrder(index);
  }

  /** Whether the result may be unready. */
  private static boolean leavesUnready(Step step) {
    return switch (step.role()) {
      case Role.Order _ -> true;
      case Role.Convert _, Role.Compute _ -> !step.carried().isEmpty();
      case Role.Touch touch -> touch.access().mayBeUnready() && step.before() == Pending.CHANGES;
      case Role.Simple simple -> simple == Role.Simple.READ_BOX;
    };
  }

  /** An element counts as a source only if the method stores results in that kind of container. */
  private @Nullable String sourceOf(Step step) {
    if (step.role() instanceof Role.Order order) {
      return Explainer.nameOf(order.callable().procedure());
    } else if (step.role() instanceof Role.Touch touch) {
      boolean holdsResults = storesResults.contains(containerOf(touch, step));
      return touch.access() != Access.SIZE && holdsResults ? Readiness.ELEMENT : null;
    }
    return step.carried().stream()
        .map(Operand::source)
        .filter(Objects::nonNull)
        .reduce((_, last) -> last)
        .orElse(null);
  }

  private static String containerOf(Role.Touch touch, Step step) {
    return switch (touch.access()) {
      case STORE, ELEMENT -> step.operands().getFirst().type().getDescriptor();
      case ADD, SET, GET -> "list";
      case PUT, LOOK_UP -> "map";
      default -> "other";
    };
  }

  private static Pending pendingAfter(Step step) {
    Pending left = step.guard().kind() == Guard.Kind.SETTLE ? Pending.NOTHING : step.before();
    return switch (step.role()) {
      case Role.Order _ ->
          step.guard().kind() == Guard.Kind.EXEMPT ? Pending.CHANGES : left.atLeast(Pending.ORDERS);
      case Role.Convert _, Role.Compute _ ->
          leavesUnready(step) ? left.atLeast(Pending.ORDERS) : left;
      case Role.Touch touch -> touch.access().isWrite() && left.any() ? Pending.CHANGES : left;
      case Role.Simple _ -> left;
    };
  }

  private final class State extends Frame<Readiness> {
    private Pending pending = Pending.NOTHING;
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
      Pending before = pending;
      pending = pending.atLeast(((State) frame).pending);
      return super.merge(frame, interpreter) || pending != before;
    }

    /** Called on the way into a handler, by when all orders have settled. */
    @Override
    public void clearStack() {
      super.clearStack();
      pending = Pending.NOTHING;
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
        stack.add(new Operand(stack.size(), type, entry.unready(), entry.copyOf(), entry.source()));
      }
      int loaded = ControlFlow.loaded(insn);
      boolean localUnready = loaded >= 0 && getLocal(loaded).unready();
      popped = 0;
      super.execute(insn, interpreter);
      List<Operand> operands = List.copyOf(stack.subList(stack.size() - popped, stack.size()));

      boolean returns = insn.getOpcode() >= IRETURN && insn.getOpcode() <= RETURN;
      Guard guard = returns ? Guard.SETTLE : guards.get(index);
      Role role = roles.of(index, guard);
      Pending before = pending;
      pending =
          pendingAfter(new Step(role, guard, operands, stack.size(), before, before, localUnready));
      // An instruction may be visited again with less known, and the last visit decides.
      Step step = new Step(role, guard, operands, stack.size(), before, pending, localUnready);
      steps[index] = step;
      if (role instanceof Role.Touch touch
          && step.carried().stream().anyMatch(operand -> operand.source() != null)) {
        storesResults.add(containerOf(touch, step));
      }

      if (getStackSize() > step.resultPosition() && leavesUnready(step)) {
        push(super.pop().asUnready(sourceOf(step)));
      } else if (role == Role.Simple.LOAD) {
        push(super.pop().withCopyOf(loaded));
      } else if (role == Role.Simple.USE) {
        // A stack shuffle pushes back what it popped, which has been awaited.
        for (int i = step.resultPosition(); i < getStackSize(); i++) {
          setStack(i, getStack(i).asReady());
        }
      }
      trackCopies(insn, step);
    }

    /** A wait also writes the value back to the local that it came from. */
    private void trackCopies(AbstractInsnNode insn, Step step) {
      for (Operand operand : step.awaited()) {
        if (operand.copyOf() != Readiness.NO_LOCAL) {
          setLocal(operand.copyOf(), getLocal(operand.copyOf()).asReady());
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
