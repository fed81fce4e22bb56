package dev.behest.codegen.rules;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/** What one instruction of an activation does that the rule cares about. */
final class Site {
  enum How {
    CHANGES,
    DRAWS,
    PASSES_ON
  }

  record Write(Refs target, How how) {}

  final Activation activation;
  final AbstractInsnNode insn;
  final List<Write> writes = new ArrayList<>(0);

  /** Leaves out other procedures, which answer for themselves. */
  final List<Activation> callees = new ArrayList<>(0);

  /** The key of the program's static field that it reads or assigns. */
  @Nullable String staticField;

  Site(Activation activation, AbstractInsnNode insn) {
    this.activation = activation;
    this.insn = insn;
  }

  void write(Refs target, How how) {
    writes.add(new Write(target, how));
  }

  Line line() {
    return Line.of(activation.member.owner(), insn);
  }
}
