package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.Effects;
import dev.behest.codegen.weave.Finding.Kind;
import dev.behest.codegen.weave.Waits.Wait;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Tells, by source line, what the weaver makes of a class. It reads the weaver's own plan. */
public final class Explainer {
  private final Classes classes;
  private final Procedures procedures;
  private final Effects effects;

  public Explainer(Classes classes, Procedures procedures) {
    this.classes = classes;
    this.procedures = procedures;
    this.effects = new Effects(classes, procedures);
  }

  public List<Finding> explain(byte[] classFile) throws AnalyzerException {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.EXPAND_FRAMES);
    List<Finding> findings = new ArrayList<>();
    for (MethodNode method : type.methods) {
      new InMethod(type, method, findings).explain();
    }
    return findings;
  }

  private final class InMethod {
    private final ClassNode type;
    private final MethodNode method;
    private final AbstractInsnNode[] code;
    private final int[] lines;
    private final List<Finding> findings;

    InMethod(ClassNode type, MethodNode method, List<Finding> findings) {
      this.type = type;
      this.method = method;
      this.code = method.instructions.toArray();
      this.lines = new int[code.length];
      this.findings = findings;
      for (int i = 1; i < code.length; i++) {
        lines[i] = code[i] instanceof LineNumberNode number ? number.line : lines[i - 1];
      }
    }

    void explain() throws AnalyzerException {
      boolean makesOrders = false;
      for (int i = 0; i < code.length; i++) {
        makesOrders |= explainCall(i);
      }
      if (makesOrders) {
        explainPlan(new MethodPlan(type.name, method, procedures, effects));
      }
    }

    /**
     * Lists the instruction if it is a plain call to a procedure, and returns whether it is an
     * order.
     */
    private boolean explainCall(int index) {
      if (code[index] instanceof InvokeDynamicInsnNode lambda
          && lambda.bsmArgs.length > 1
          && lambda.bsmArgs[1] instanceof Handle target) {
        int opcode = target.getTag() == H_INVOKESTATIC ? INVOKESTATIC : INVOKEVIRTUAL;
        Procedures.Callable callable =
            procedures.orderedBy(opcode, target.getOwner(), target.getName(), target.getDesc());
        if (callable != null) {
          add(
              index,
              Kind.PLAIN,
              nameOf(callable.procedure()) + ", through a method reference",
              "Call it in a loop instead.");
        }
      }
      if (!(code[index] instanceof MethodInsnNode call) || Classes.isJdk(call.owner)) {
        return false;
      }
      Procedures.Callable callable =
          procedures.orderedBy(call.getOpcode(), call.owner, call.name, call.desc);
      if (callable != null && method.name.equals("<clinit>")) {
        add(index, Kind.PLAIN, nameOf(callable.procedure()) + ", from a static initializer", null);
        return false;
      }
      for (DeclaredProcedure procedure : procedures.declared()) {
        if (procedure.method().name.equals(call.name)
            && procedure.namesFiles()
            && isTarget(procedure, call)) {
          add(
              index,
              Kind.PLAIN,
              nameOf(procedure) + ", because files do not travel",
              "Read the file first, and pass its content.");
        }
      }
      return callable != null;
    }

    private boolean isTarget(DeclaredProcedure procedure, MethodInsnNode call) {
      Classes.Member target = classes.resolve(call.owner, call.name, call.desc);
      return target != null && target.method().equals(procedure.method());
    }

    private void explainPlan(MethodPlan plan) {
      Map<Integer, Wait> waits = new TreeMap<>();
      Map<Integer, String> orders = new TreeMap<>();
      for (int i = 0; i < code.length; i++) {
        Step step = plan.step(i);
        Wait wait = step == null ? null : new Waits(plan).at(i, code[i], step);
        if (wait != null) {
          waits.put(i, wait);
          add(i, Kind.WAIT, wait.text(), wait.advice());
        }
        if (step != null && step.role() instanceof Role.Order order) {
          DeclaredProcedure procedure = order.callable().procedure();
          orders.put(i, nameOf(procedure));
          String changes =
              procedure.modes().contains(Mode.IN_OUT)
                  ? "; the next use of what it changes waits for it"
                  : "";
          add(i, Kind.ORDER, nameOf(procedure) + changes, null);
        }
      }
      orders.forEach((index, name) -> explainLoop(plan, index, name, waits));
    }

    private void explainLoop(MethodPlan plan, int order, String name, Map<Integer, Wait> waits) {
      IntPredicate waitsForIt = index -> waits.containsKey(index) && waits.get(index).isFor(name);
      if (reachable(plan, order, _ -> false).get(order)) {
        BitSet reached = reachable(plan, order, waitsForIt);
        if (!reached.get(order) || waitsForIt.test(order)) {
          int line = lines[reached.stream().filter(waitsForIt).findFirst().orElse(order)];
          add(
              order,
              Kind.LOOP,
              "waits on every turn, at line %d, so its calls to %s run one at a time"
                  .formatted(line, name),
              null);
        }
      }
    }

    /** The instructions that follow {@code start}, up to and including any that {@code stops}. */
    private BitSet reachable(MethodPlan plan, int start, IntPredicate stops) {
      BitSet reached = new BitSet();
      Deque<Integer> todo = new ArrayDeque<>(plan.flow().successors(start));
      while (!todo.isEmpty()) {
        int next = todo.pop();
        if (!reached.get(next)) {
          reached.set(next);
          todo.addAll(stops.test(next) ? List.of() : plan.flow().successors(next));
        }
      }
      return reached;
    }

    private void add(int index, Kind kind, String text, @Nullable String advice) {
      String file = type.sourceFile == null ? Waits.simpleName(type.name) : type.sourceFile;
      findings.add(new Finding(file, lines[index], kind, text, advice));
    }
  }

  static String nameOf(DeclaredProcedure procedure) {
    return Waits.simpleName(procedure.owner().name) + "." + procedure.method().name;
  }
}
