package dev.behest.codegen.ahead;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.behest.Orders;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.effects.SizedInterpreter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Value;

/** Finds the streams, {@code forEach} calls and {@code Orders.map} calls that make orders. */
public final class Pipelines {
  /**
   * One of them, from the call that starts it to the call that runs it.
   *
   * @param stages the calls and lambdas along it that lead to orders
   * @param starts empty if the stream came from elsewhere, as a parameter does
   * @param gathers whether a stage after the orders needs more than one element at a time
   */
  public record Pipeline(Set<Integer> starts, Set<Integer> stages, int end, boolean gathers) {}

  public static final String ORDERS = Type.getInternalName(Orders.class);

  private static final Set<String> STATEFUL =
      Set.of("sorted", "distinct", "limit", "skip", "takeWhile", "dropWhile", "gather");
  private static final Set<String> NOT_TERMINAL =
      Set.of("iterator", "spliterator", "close", "isParallel", "requireNonNull");

  private Pipelines() {}

  public static boolean isStream(String internalName) {
    return internalName.startsWith("java/util/stream/") && internalName.endsWith("Stream");
  }

  static List<Pipeline> of(JobCode code, String owner, MethodNode method) throws AnalyzerException {
    Tracker tracker = new Tracker(code, method);
    new Analyzer<>(tracker).analyze(owner, method);
    return new ArrayList<>(tracker.found.values());
  }

  /** A stream has {@code starts}; a stream or lambda that makes orders has {@code stages}. */
  private record Flow(int size, Set<Integer> starts, Set<Integer> stages, boolean gathers)
      implements Value {
    @Override
    public int getSize() {
      return size;
    }

    Flow and(Flow other) {
      return new Flow(
          Math.min(size, other.size),
          union(starts, other.starts),
          union(stages, other.stages),
          gathers || other.gathers);
    }

    private static Set<Integer> union(Set<Integer> a, Set<Integer> b) {
      if (a.containsAll(b)) {
        return a;
      }
      Set<Integer> both = new HashSet<>(a);
      both.addAll(b);
      return both;
    }
  }

  private static final class Tracker extends SizedInterpreter<Flow> {
    private final JobCode code;
    private final MethodNode method;
    private final Map<Integer, Pipeline> found = new TreeMap<>();

    Tracker(JobCode code, MethodNode method) {
      this.code = code;
      this.method = method;
    }

    @Override
    protected Flow unknown(int size) {
      return new Flow(size, Set.of(), Set.of(), false);
    }

    @Override
    protected Flow result(AbstractInsnNode insn, List<? extends Flow> operands, int size) {
      if (insn.getOpcode() == CHECKCAST) {
        return operands.getFirst();
      } else if (JobCode.callOf(insn) == null) {
        return unknown(size);
      }
      int index = method.instructions.indexOf(insn);
      Set<Integer> stage = code.leadsToOrder(insn) ? Set.of(index) : Set.of();
      Flow flow = new Flow(1, Set.of(), stage, false);
      for (Flow operand : operands) {
        flow = operand.size == 1 ? flow.and(operand) : flow;
      }
      if (Instructions.lambdaBody(insn) != null) {
        return new Flow(1, Set.of(), flow.stages, false);
      }
      MethodInsnNode call = (MethodInsnNode) insn;
      Type returned = Type.getReturnType(call.desc);
      boolean onStream = isStream(call.owner) && insn.getOpcode() != INVOKESTATIC;
      if (returned.getSort() == Type.OBJECT && isStream(returned.getInternalName())) {
        return new Flow(
            1,
            flow.starts.isEmpty() && !onStream ? Set.of(index) : flow.starts,
            flow.stages,
            flow.gathers || (!flow.stages.isEmpty() && STATEFUL.contains(call.name)));
      }
      if (!flow.stages.isEmpty() && !NOT_TERMINAL.contains(call.name)) {
        if (onStream || !flow.starts.isEmpty()) {
          found.put(index, new Pipeline(flow.starts, flow.stages, index, flow.gathers));
        } else if (visitsEach(call)
            || (!flow.stages.equals(stage) && code.ownTarget(call) != null)) {
          found.put(index, new Pipeline(Set.of(index), flow.stages, index, false));
        } else if (call.owner.equals("java/util/stream/Collectors")) {
          return flow;
        }
      }
      return unknown(size);
    }

    private static boolean visitsEach(MethodInsnNode call) {
      return (call.owner.equals(ORDERS) && call.name.equals("map"))
          || (Classes.isJdk(call.owner)
              && List.of("forEach", "replaceAll", "setAll", "removeIf", "computeIfAbsent")
                  .contains(call.name));
    }

    @Override
    public Flow merge(Flow a, Flow b) {
      return a.and(b);
    }
  }
}
