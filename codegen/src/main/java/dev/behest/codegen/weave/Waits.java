package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.effects.Guard;
import dev.behest.codegen.weave.Step.Operand;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Puts into words why an instruction waits, and what the user can do about it. */
final class Waits {
  /**
   * One wait.
   *
   * @param awaited the procedures whose results it surely waits for, or null for all pending orders
   */
  record Wait(String text, @Nullable String advice, @Nullable List<String> awaited) {
    boolean isFor(String procedure) {
      return awaited == null || awaited.contains(procedure);
    }
  }

  private static final String SPLIT =
      "Make the calls first, keeping their results in variables, an array or a list, and do this afterwards.";

  private final MethodPlan plan;
  private final AbstractInsnNode[] code;

  Waits(MethodPlan plan, AbstractInsnNode[] code) {
    this.plan = plan;
    this.code = code;
  }

  /** Returns where the order's loop waits for it, if it does so on every way round. */
  @Nullable Integer onEveryTurn(int order) {
    Step step = plan.step(order);
    if (step == null || !(step.role() instanceof Role.Order role)) {
      return null;
    }
    String name = Explainer.nameOf(role.callable().procedure());
    IntPredicate waitsForIt =
        index -> {
          Wait wait = at(index);
          return wait != null && wait.isFor(name);
        };
    BitSet reached = new BitSet();
    Deque<Integer> todo = new ArrayDeque<>(plan.flow().successors(order));
    while (!todo.isEmpty()) {
      int next = todo.pop();
      if (!reached.get(next)) {
        reached.set(next);
        todo.addAll(waitsForIt.test(next) ? List.of() : plan.flow().successors(next));
      }
    }
    return reached.get(order) && !waitsForIt.test(order)
        ? null
        : reached.stream().filter(waitsForIt).findFirst().orElse(order);
  }

  @Nullable Wait at(int index) {
    AbstractInsnNode insn = code[index];
    Step step = plan.step(index);
    if (step == null) {
      return null;
    }
    boolean returns = insn.getOpcode() >= IRETURN && insn.getOpcode() <= RETURN;
    String advice = plan.leadsToOrder(index) ? SPLIT : null;
    List<String> results =
        step.awaited().stream().map(Operand::source).filter(Objects::nonNull).distinct().toList();
    if (step.before().any() && step.guard().kind() == Guard.Kind.SETTLE) {
      return returns
          ? atReturn(step)
          : new Wait("for all pending orders, before " + barrier(index, insn), advice, null);
    } else if (step.before().any() && !results.isEmpty()) {
      String text =
          "for " + String.join(" and ", results.stream().map(Waits::resultOf).toList()) + use(insn);
      return new Wait(text, advice, results);
    } else if (step.after().any() && crossesTry(index)) {
      return new Wait(
          "for all pending orders, at the edge of a try or synchronized block",
          advice == null ? null : "Put one block around all the calls that should overlap.",
          null);
    }
    return null;
  }

  private @Nullable Wait atReturn(Step step) {
    if (step.role() == Role.Simple.FORWARD && step.operands().getFirst().unready()) {
      return null;
    }
    return new Wait(
        "for all pending orders, before returning",
        plan.mayHaveCallers()
            ? "To overlap with its caller's other calls, mark this method @Order too, or return a Data."
            : null,
        null);
  }

  /** Whether every way on from here does, so that a loop's own test does not count. */
  private boolean crossesTry(int index) {
    return !plan.flow().successors(index).isEmpty()
        && plan.flow().successors(index).stream()
            .noneMatch(next -> plan.flow().handlers(next).equals(plan.flow().handlers(index)));
  }

  private String barrier(int index, AbstractInsnNode insn) {
    if (plan.flow().writesLocalOfHandler(index)) {
      return "setting a variable that a catch or finally block, or the code after one, reads";
    }
    return switch (insn.getOpcode()) {
      case PUTFIELD, PUTSTATIC -> "writing the field " + ((FieldInsnNode) insn).name;
      case MONITORENTER -> "taking a lock";
      default ->
          "calling " + called(insn) + ", which may do something that a failure could not take back";
    };
  }

  private static String resultOf(String source) {
    return source.equals(Readiness.ELEMENT) ? "an unready element" : "the result of " + source;
  }

  private static String use(AbstractInsnNode insn) {
    return switch (insn) {
      case JumpInsnNode _ -> ", to decide a branch";
      case MethodInsnNode _ -> ", to call " + called(insn);
      case InvokeDynamicInsnNode call ->
          call.name.startsWith("makeConcat") ? ", to build a string" : ", to use it";
      case FieldInsnNode field -> ", to use its field " + field.name;
      default ->
          insn.getOpcode() >= LCMP && insn.getOpcode() <= DCMPG
              ? ", to decide a branch"
              : ", to use it";
    };
  }

  private static String called(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call
        ? Instructions.nameOf(call)
        : "toString, equals or hashCode";
  }
}
