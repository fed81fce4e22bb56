package dev.behest.codegen.weave;

import dev.behest.codegen.ahead.EarlyStarts;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.files.FileUse;
import dev.behest.codegen.weave.Finding.Kind;
import dev.behest.codegen.weave.LoopFindings.Verdict;
import dev.behest.codegen.weave.Waits.Wait;
import dev.behest.hook.Procedure.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Tells, by source line, what the weaver makes of a class. It reads the weaver's own plan. */
public final class Explainer {
  private final JobCode job;
  private final EarlyStarts earlyStarts;
  private final Quiet quiet;

  public Explainer(JobCode job) {
    this.job = job;
    this.earlyStarts = new EarlyStarts(job);
    this.quiet = new Quiet(job);
  }

  public List<Finding> explain(byte[] classFile) throws AnalyzerException {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.EXPAND_FRAMES);
    List<Finding> findings = new ArrayList<>();
    for (MethodNode method : type.methods) {
      new InMethod(type, method, findings).explain();
    }
    for (DeclaredProcedure procedure : DeclaredProcedure.of(type)) {
      if (job.procedures().plainBecause(procedure) == null) {
        job.procedures()
            .fileUse(procedure)
            .byName()
            .forEach(site -> findings.add(opensByName(procedure, site)));
      }
    }
    return findings;
  }

  private static Finding opensByName(DeclaredProcedure procedure, FileUse.Site site) {
    return new Finding(
        site.file(),
        site.line(),
        Kind.FILE,
        "%s opens a file by a name of its own (%s), which may be another file on another machine"
            .formatted(nameOf(procedure), site.call()),
        "Pass it as a Path parameter"
            + (site.writes() ? " marked @Out, or use Orders.scratch()." : "."));
  }

  private final class InMethod {
    private final ClassNode type;
    private final MethodNode method;
    private final AbstractInsnNode[] code;
    private final List<Finding> findings;

    InMethod(ClassNode type, MethodNode method, List<Finding> findings) {
      this.type = type;
      this.method = method;
      this.code = method.instructions.toArray();
      this.findings = findings;
    }

    void explain() throws AnalyzerException {
      boolean makesOrders = false;
      PortionFindings portions =
          new PortionFindings(
              job,
              DeclaredProcedure.of(type).stream()
                  .anyMatch(
                      procedure -> procedure.fastMath() && procedure.method().equals(method)));
      for (int i = 0; i < code.length; i++) {
        makesOrders |= explainCall(i);
        Verdict portion = portions.at(code[i], file());
        if (portion != null) {
          add(i, portion.kind(), portion.text(), portion.advice());
        }
      }
      Series series = Series.of(job, quiet, type.name, method);
      for (AbstractInsnNode start :
          series == null ? List.<AbstractInsnNode>of() : series.starts()) {
        add(
            method.instructions.indexOf(start),
            Kind.PORTION,
            "its arrays can stay on a device for the next portion",
            null);
      }
      if (makesOrders || (!method.name.equals("<clinit>") && job.leadsToOrder(method))) {
        explainPlan(new MethodPlan(type.name, method, job.procedures(), job.effects()));
      }
    }

    /**
     * Lists the instruction if it is a plain call to a procedure, and returns whether it is an
     * order.
     */
    private boolean explainCall(int index) {
      MethodInsnNode referenced = Instructions.lambdaBody(code[index]);
      Procedures.Callable named = referenced == null ? null : job.orderedBy(referenced);
      if (named != null) {
        add(index, Kind.ORDER, nameOf(named.procedure()), null);
      }
      if (!(code[index] instanceof MethodInsnNode call) || Classes.isJdk(call.owner)) {
        return false;
      }
      Procedures.Callable callable = job.orderedBy(call);
      if (callable != null && method.name.equals("<clinit>")) {
        add(index, Kind.PLAIN, nameOf(callable.procedure()) + ", from a static initializer", null);
        return false;
      }
      for (DeclaredProcedure procedure : job.procedures().declared()) {
        String plainBecause = job.procedures().plainBecause(procedure);
        if (callable == null && plainBecause == null && overrides(procedure, call)) {
          add(
              index,
              Kind.PLAIN,
              nameOf(procedure) + ", through " + Instructions.nameOf(call),
              "Mark that method @Order too.");
        }
        if (procedure.method().name.equals(call.name)
            && plainBecause != null
            && isTarget(procedure, call)) {
          add(
              index,
              Kind.PLAIN,
              nameOf(procedure) + ", because it " + plainBecause,
              "Pass each file that it uses as a parameter, mark those that it writes @Out, and for a name use getFileName() or pass a String.");
        }
      }
      return callable != null;
    }

    private boolean overrides(DeclaredProcedure procedure, MethodInsnNode call) {
      return !procedure.isStatic()
          && call.getOpcode() != Opcodes.INVOKESPECIAL
          && (procedure.method().name + procedure.method().desc).equals(call.name + call.desc)
          && job.classes().supertypes(procedure.owner().name).stream()
              .anyMatch(parent -> parent.name.equals(call.owner));
    }

    private boolean isTarget(DeclaredProcedure procedure, MethodInsnNode call) {
      Classes.Member target = job.classes().resolve(call.owner, call.name, call.desc);
      return target != null && target.method().equals(procedure.method());
    }

    private void explainPlan(MethodPlan plan) throws AnalyzerException {
      Lookouts lookouts = new Lookouts(job, type.name, method, plan);
      Map<Integer, Verdict> verdicts =
          new LoopFindings(job, earlyStarts, new Classes.Member(type, method), lookouts).verdicts();
      verdicts.forEach(
          (index, verdict) -> add(index, verdict.kind(), verdict.text(), verdict.advice()));
      Waits waits = new Waits(plan, code);
      for (int i = 0; i < code.length; i++) {
        Wait wait = waits.at(i);
        if (wait != null) {
          // A loop's own finding says what to do about the waits in it.
          Span loop = lookouts.loops().loopOf(i);
          boolean judged = loop != null && verdicts.keySet().stream().anyMatch(loop::contains);
          add(i, Kind.WAIT, wait.text(), judged ? null : wait.advice());
        }
        Step step = plan.step(i);
        if (step != null && step.role() instanceof Role.Order order) {
          DeclaredProcedure procedure = order.callable().procedure();
          String changes =
              procedure.modes().contains(Mode.IN_OUT)
                  ? "; the next use of what it changes waits for it"
                  : "";
          add(i, Kind.ORDER, nameOf(procedure) + changes, null);
        }
      }
    }

    private void add(int index, Kind kind, String text, @Nullable String advice) {
      findings.add(new Finding(file(), Instructions.lineOf(code[index]), kind, text, advice));
    }

    private String file() {
      return type.sourceFile == null ? Instructions.simpleName(type.name) : type.sourceFile;
    }
  }

  static String nameOf(DeclaredProcedure procedure) {
    return Instructions.simpleName(procedure.owner().name) + "." + procedure.method().name;
  }
}
