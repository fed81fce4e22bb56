package dev.behest.codegen.weave;

import dev.behest.Parallel;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.kernel.Kernel;
import dev.behest.codegen.kernel.Translator;
import dev.behest.codegen.kernel.UntranslatableException;
import dev.behest.codegen.weave.Finding.Kind;
import dev.behest.codegen.weave.LoopFindings.Verdict;
import dev.behest.hook.Reduction;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Whether a P portion can run on a device. It asks the translator itself. */
record PortionFindings(JobCode job, boolean allowsFastMath) {
  /** Returns null unless the instruction calls {@code Parallel}. */
  @Nullable Verdict at(AbstractInsnNode insn, String file) {
    if (!(insn instanceof MethodInsnNode call)
        || !call.owner.equals(Type.getInternalName(Parallel.class))) {
      return null;
    }
    AbstractInsnNode before = call.getPrevious();
    while (before.getOpcode() < 0) {
      before = before.getPrevious();
    }
    MethodInsnNode body = Instructions.lambdaBody(before);
    if (body == null) {
      return verdict("its body is not written at the call, so only a run can tell", null);
    }
    Translator.Lambda lambda =
        new Translator.Lambda(
            body,
            List.of(Type.getArgumentTypes(((InvokeDynamicInsnNode) before).desc)),
            Type.getArgumentCount(call.desc) - 1,
            file + ":" + Instructions.lineOf(call));
    // Only the type of the terms bears on what translates.
    Reduction reduction =
        switch (Type.getReturnType(call.desc).getSort()) {
          case Type.VOID -> Reduction.NONE;
          case Type.DOUBLE -> Reduction.SUM_DOUBLE;
          default -> Reduction.SUM;
        };
    try {
      Kernel kernel = Translator.translate(job.loader(), lambda, reduction, true);
      try {
        Translator.translate(job.loader(), lambda, reduction, false);
        return verdict(onDevice(kernel), null);
      } catch (UntranslatableException inexact) {
        return allowsFastMath
            ? verdict(onDevice(kernel) + ", where fastMath may change its last bits", null)
            : verdict("runs in Java, unless its order is marked fastMath", inexact.getMessage());
      }
    } catch (UntranslatableException e) {
      return verdict("runs in Java", e.getMessage());
    }
  }

  private static String onDevice(Kernel kernel) {
    return kernel.needs().isEmpty()
        ? "can run on any device"
        : kernel.needs().stream()
            .sorted()
            .map(Kernel.Need::words)
            .collect(Collectors.joining(" and ", "can run on a device that has ", ""));
  }

  private static Verdict verdict(String text, @Nullable String advice) {
    return new Verdict(Kind.PORTION, text, advice);
  }
}
