package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.behest.codegen.ahead.JdkConduct;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.effects.Accesses;
import dev.behest.codegen.weave.Step.Operand;
import dev.behest.hook.Access;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * In a loop that passes objects to orders, reports each thing that might change one. An argument
 * that nothing has touched since it was last captured then needs no second look.
 */
final class WatchWeaver {
  private final JobCode job;
  private final Shadows shadows;
  private final BitSet watched = new BitSet();

  WatchWeaver(JobCode job, MethodPlan plan, List<Span> regions, Shadows shadows) {
    this.job = job;
    this.shadows = shadows;
    for (Span region : regions) {
      if (IntStream.rangeClosed(region.first(), region.last())
          .mapToObj(plan::step)
          .anyMatch(
              step ->
                  step != null
                      && step.role() instanceof Role.Order
                      && !objectsOf(step).isEmpty())) {
        watched.set(region.first(), region.last() + 1);
      }
    }
  }

  /** To be called for each instruction, after its waits. {@code site} names it if it is a call. */
  void weave(
      int index,
      AbstractInsnNode insn,
      Step step,
      Supplier<ConstantDynamic> site,
      MethodVisitor out) {
    if (!watched.get(index)) {
      return;
    }
    if (step.role() instanceof Role.Order) {
      shadows.callWithScope(out, "watchOrder");
    } else if (job.synchronizes(insn)) {
      shadows.callWithScope(out, "watchAnything");
    } else if (insn.getOpcode() == PUTFIELD || Accesses.of(insn) == Access.STORE) {
      shadows.withOnTop(
          out,
          step,
          step.operands().getFirst(),
          _ -> {
            out.visitInsn(DUP);
            shadows.callWithScope(out, "watchStore");
          });
    } else if (insn instanceof MethodInsnNode call && !isHarmless(call, step)) {
      List<Operand> objects = objectsOf(step);
      report(
          call.name.equals("<init>")
              ? objects.stream().filter(it -> it.position() > step.resultPosition()).toList()
              : objects,
          step,
          site.get(),
          out);
    } else if (insn instanceof InvokeDynamicInsnNode
        && Instructions.lambdaBody(insn) == null
        && !objectsOf(step).isEmpty()) {
      shadows.callWithScope(out, "watchAnything");
    }
  }

  private void report(List<Operand> objects, Step step, ConstantDynamic site, MethodVisitor out) {
    Label done = new Label();
    shadows.callWithScope(out, "isWatching");
    out.visitJumpInsn(IFEQ, done);
    shadows.spill(out, step);
    out.visitLdcInsn(site);
    out.visitLdcInsn(objects.size());
    out.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (int i = 0; i < objects.size(); i++) {
      out.visitInsn(DUP);
      out.visitLdcInsn(i);
      shadows.load(out, objects.get(i));
      out.visitInsn(AASTORE);
    }
    shadows.callWithScope(out, "watchCall");
    shadows.reload(out, step);
    out.visitLabel(done);
  }

  private static boolean isHarmless(MethodInsnNode call, Step step) {
    return step.role() instanceof Role.Convert
        || (Classes.isJdk(call.owner) && objectsOf(step).isEmpty() && JdkConduct.doesNothing(call));
  }

  private static List<Operand> objectsOf(Step step) {
    return step.operands().stream()
        .filter(
            operand ->
                operand.type().getSort() >= Type.ARRAY
                    && !operand.type().getInternalName().equals("java/lang/String"))
        .toList();
  }
}
