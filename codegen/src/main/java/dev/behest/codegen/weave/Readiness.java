package dev.behest.codegen.weave;

import dev.behest.codegen.effects.SizedInterpreter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What is known of one local or stack entry.
 *
 * @param unready whether it may be a placeholder
 * @param copyOf the local that it was loaded from and that still holds it, or {@link #NO_LOCAL}
 * @param source for explanations: a procedure that it may come from, or {@link #ELEMENT}
 */
record Readiness(int size, boolean unready, int copyOf, @Nullable String source) implements Value {
  static final int NO_LOCAL = -1;
  static final String ELEMENT = "[]";

  @Override
  public int getSize() {
    return size;
  }

  Readiness asReady() {
    return new Readiness(size, false, NO_LOCAL, null);
  }

  Readiness asUnready(@Nullable String from) {
    return new Readiness(size, true, NO_LOCAL, from);
  }

  Readiness withCopyOf(int local) {
    return new Readiness(size, unready, local, source);
  }

  /** Makes every result ready; {@link MethodPlan} marks the exceptions. */
  static final class Tracker extends SizedInterpreter<Readiness> {
    @Override
    protected Readiness unknown(int size) {
      return new Readiness(size, false, NO_LOCAL, null);
    }

    @Override
    protected Readiness result(
        AbstractInsnNode insn, List<? extends Readiness> operands, int size) {
      return unknown(size);
    }

    @Override
    public Readiness merge(Readiness a, Readiness b) {
      return new Readiness(
          Math.min(a.size, b.size),
          a.unready || b.unready,
          a.copyOf == b.copyOf ? a.copyOf : NO_LOCAL,
          a.source != null ? a.source : b.source);
    }
  }
}
