package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ARETURN;

import dev.behest.Data;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Loops;
import dev.behest.codegen.ahead.Pipelines;
import dev.behest.codegen.ahead.Pipelines.Pipeline;
import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.Procedures;
import dev.behest.hook.Lookout.Kind;
import dev.behest.hook.Procedure.Mode;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Chooses the calls of one method from which a scout may run ahead. */
final class Lookouts {
  private static final Set<String> SUMS = Set.of("sum", "average", "summaryStatistics");

  /** A helper that returns one does not wait. */
  private static final String DATA = Type.getDescriptor(Data.class);

  final JobCode job;

  private final AbstractInsnNode[] code;
  private final Loops loops;
  private final Map<Integer, Kind> kinds = new HashMap<>();

  /** For each terminal operation, whether its result could depend on how its stream is split. */
  private final Map<Integer, Boolean> terminals = new HashMap<>();

  Lookouts(JobCode job, String owner, MethodNode method, MethodPlan plan) throws AnalyzerException {
    this.job = job;
    this.code = method.instructions.toArray();
    this.loops = new Loops(job, owner, method, plan.flow());
    Waits waits = new Waits(plan, code);
    for (int i = 0; i < code.length; i++) {
      Step step = plan.step(i);
      if (step == null || loops.loopOf(i) == null || !(code[i] instanceof MethodInsnNode)) {
        continue;
      }
      if (step.role() instanceof Role.Order) {
        kinds.put(i, waits.onEveryTurn(i) == null ? Kind.ORDER : Kind.WAITED_ORDER);
      } else if (job.leadsToOrder(code[i]) && !((MethodInsnNode) code[i]).desc.endsWith(DATA)) {
        kinds.put(i, Kind.HELPER);
      }
    }
    for (Pipeline pipeline : loops.pipelines()) {
      if (!makesAllAtOnce(pipeline)) {
        pipeline.starts().forEach(start -> kinds.put(start, Kind.PIPELINE));
      }
      MethodInsnNode end = (MethodInsnNode) code[pipeline.end()];
      if (Pipelines.isStream(end.owner)) {
        boolean folds = end.name.equals("reduce") || end.name.equals("collect");
        terminals.put(
            pipeline.end(),
            end.owner.endsWith("/DoubleStream")
                ? folds || SUMS.contains(end.name)
                : folds && !pipeline.gathers());
      }
    }
    // The handler that drops guesses cannot cover a constructor's call of its superclass's.
    if (loops.regions().stream().anyMatch(region -> plan.types().isBeforeSuper(region.first()))) {
      kinds.clear();
    }
  }

  Loops loops() {
    return loops;
  }

  List<Span> regions() {
    return kinds.isEmpty() ? List.of() : loops.regions();
  }

  @Nullable Kind kindAt(int index) {
    return kinds.get(index);
  }

  /** Null unless the instruction is the terminal operation of a stream that makes orders. */
  @Nullable Boolean splitsAt(int index) {
    return terminals.get(index);
  }

  /** Whether it is an {@code Orders.map} whose function returns a call's result untouched. */
  boolean makesAllAtOnce(Pipeline pipeline) {
    return ((MethodInsnNode) code[pipeline.end()]).owner.equals(Pipelines.ORDERS)
        && pipeline.stages().stream()
            .allMatch(stage -> returnsOrder(Instructions.lambdaBody(code[stage])));
  }

  private boolean returnsOrder(@Nullable MethodInsnNode body) {
    if (body == null || job.orderedBy(body) != null) {
      return body != null && changesNothing(body);
    }
    MethodNode lambda = job.ownTarget(body);
    return lambda != null
        && Roles.isLambda(lambda)
        && lambda.tryCatchBlocks.isEmpty()
        && Arrays.stream(lambda.instructions.toArray())
            .filter(insn -> insn.getOpcode() == ARETURN)
            .allMatch(this::followsOrder);
  }

  private boolean followsOrder(AbstractInsnNode insn) {
    AbstractInsnNode before = insn.getPrevious();
    while (before != null && (before.getOpcode() < 0 || Conversions.targetOf(before) != null)) {
      before = before.getPrevious();
    }
    return before instanceof MethodInsnNode call && changesNothing(call);
  }

  private boolean changesNothing(MethodInsnNode order) {
    Procedures.Callable callable = job.orderedBy(order);
    return callable != null && callable.procedure().modes().stream().allMatch(Mode.IN::equals);
  }
}
