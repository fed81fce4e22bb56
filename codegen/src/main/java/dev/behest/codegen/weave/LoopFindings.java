package dev.behest.codegen.weave;

import dev.behest.codegen.ahead.Dependencies;
import dev.behest.codegen.ahead.Dependencies.Dependency;
import dev.behest.codegen.ahead.EarlyStarts;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Loops;
import dev.behest.codegen.ahead.Pipelines.Pipeline;
import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.weave.Finding.Kind;
import dev.behest.hook.Lookout;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Says of each loop or stream that waits for its calls whether it runs ahead, and if not, why. */
final class LoopFindings {
  record Verdict(Kind kind, String text, @Nullable String advice) {}

  private final JobCode job;
  private final EarlyStarts earlyStarts;
  private final Member caller;
  private final AbstractInsnNode[] code;
  private final Lookouts lookouts;

  LoopFindings(JobCode job, EarlyStarts earlyStarts, Member caller, Lookouts lookouts) {
    this.job = job;
    this.earlyStarts = earlyStarts;
    this.caller = caller;
    this.code = caller.method().instructions.toArray();
    this.lookouts = lookouts;
  }

  /** By the index of the call or lambda. */
  Map<Integer, Verdict> verdicts() throws AnalyzerException {
    Map<Integer, Verdict> verdicts = new TreeMap<>();
    for (int i = 0; i < code.length; i++) {
      Lookout.Kind kind = lookouts.kindAt(i);
      Span loop = lookouts.loops().loopOf(i);
      if (kind == Lookout.Kind.WAITED_ORDER
          || (kind == Lookout.Kind.HELPER && !hasOwnLoop((MethodInsnNode) code[i]))
          || (kind == Lookout.Kind.ORDER && isChain(dependencyOf(i, loop)))) {
        verdicts.put(i, judge(i, loop));
      }
    }
    for (Pipeline pipeline : lookouts.loops().pipelines()) {
      for (int stage : pipeline.stages()) {
        String name = nameAt(stage);
        if (lookouts.makesAllAtOnce(pipeline)) {
          verdicts.put(
              stage, new Verdict(Kind.AHEAD, "makes all its calls to " + name + " at once", null));
        } else if (pipeline.starts().isEmpty()) {
          verdicts.put(
              stage,
              new Verdict(
                  Kind.LOOP,
                  "makes its calls to %s early only if the method that starts the stream passes it straight here"
                      .formatted(name),
                  "Collect the stream first: " + rewrite("stream.toList()", name)));
        } else {
          verdicts.put(stage, judge(stage, null));
        }
      }
    }
    return verdicts;
  }

  /** Such calls run one after another even though the loop does not wait. */
  private static boolean isChain(@Nullable Dependency needs) {
    return needs != null && needs.isResult() && !needs.isElement();
  }

  /** Such a helper has findings of its own, which say more. */
  private boolean hasOwnLoop(MethodInsnNode helper) throws AnalyzerException {
    MethodNode body = job.ownTarget(helper);
    return body != null
        && !new Loops(job, helper.owner, body, new ControlFlow(helper.owner, body))
            .regions()
            .isEmpty();
  }

  private Verdict judge(int index, @Nullable Span loop) throws AnalyzerException {
    String name = nameAt(index);
    String serial = "makes its calls to " + name + " one at a time: ";
    Dependency dependency = dependencyOf(index, loop);
    if (dependency != null) {
      return new Verdict(
          Kind.LOOP,
          serial + describe(dependency),
          (dependency.isResult()
                  ? "If a call need not see the earlier results, work out all the arguments first: "
                  : "Put all the arguments in a list first: ")
              + rewrite("arguments", name));
    }
    Span region = lookouts.loops().regionOf(index);
    for (MethodInsnNode order : ordersAt(index)) {
      Procedures.Callable callable = job.orderedBy(order);
      String obstacle =
          callable == null
              ? null
              : earlyStarts.obstacle(
                  callable.procedure(),
                  List.of(),
                  _ -> true,
                  caller,
                  region != null ? region : new Span(0, code.length - 1));
      if (obstacle != null) {
        return new Verdict(
            Kind.LOOP,
            serial + "none is started early, because " + obstacle,
            "If every call is to be made whatever the others give, say so: "
                + rewrite("items", name));
      }
    }
    if (loop != null && clockReads(loop) > 1) {
      return new Verdict(
          Kind.LOOP,
          serial + "it reads the clock twice a turn, to time them",
          "Time the whole loop, or time each call inside the procedure.");
    }
    return new Verdict(
        Kind.AHEAD,
        "makes later calls to " + name + " early, while it waits for each in turn",
        null);
  }

  /** Looks in the loop itself, and then in the helper or lambda that each turn runs. */
  private @Nullable Dependency dependencyOf(int index, @Nullable Span loop)
      throws AnalyzerException {
    Dependency inLoop =
        loop == null
            ? null
            : new Dependencies(job, caller.owner().name, caller.method(), loop).of(index);
    MethodInsnNode call = JobCode.callOf(code[index]);
    MethodNode body = call == null || job.orderedBy(call) != null ? null : job.ownTarget(call);
    if (inLoop != null || call == null || body == null) {
      return inLoop;
    }
    Span all = new Span(0, body.instructions.size() - 1);
    Dependencies inside = new Dependencies(job, call.owner, body, all);
    for (int i = 0; i <= all.last(); i++) {
      if (job.leadsToOrder(body.instructions.get(i))) {
        return inside.of(i);
      }
    }
    return null;
  }

  private static String describe(Dependency dependency) {
    String source =
        dependency.isResult() ? "the result of " + dependency.source() : dependency.source();
    return dependency.variable() == null
        ? "an argument needs " + source
        : "an argument needs '%s', which line %d changes with %s"
            .formatted(dependency.variable(), dependency.line(), source);
  }

  private static String rewrite(String items, String name) {
    return "for (var result : Orders.map(%s, x -> %s(x))) { ... }".formatted(items, name);
  }

  private long clockReads(Span loop) {
    return Arrays.stream(code, loop.first(), loop.last())
        .filter(insn -> insn instanceof MethodInsnNode call && Instructions.readsClock(call))
        .count();
  }

  private List<MethodInsnNode> ordersAt(int index) {
    MethodInsnNode call = JobCode.callOf(code[index]);
    if (call == null || job.orderedBy(call) != null) {
      return call == null ? List.of() : List.of(call);
    }
    MethodNode body = job.ownTarget(call);
    return body == null ? List.of() : job.ordersOf(body, 1);
  }

  private String nameAt(int index) {
    return ordersAt(index).stream().map(Instructions::nameOf).findFirst().orElse("procedures");
  }
}
