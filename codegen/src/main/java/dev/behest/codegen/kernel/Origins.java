package dev.behest.codegen.kernel;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Finds the kind of each value in a method, and where each reference may have been reached from: a
 * parameter, by its index among the locals; {@link Kernel#STATICS}; or an instruction that makes an
 * array. That tells what is written, and so has to come back from the device.
 */
final class Origins extends BasicInterpreter {
  private static final class Reference extends BasicValue {
    final Set<Integer> origins;

    Reference(Set<Integer> origins) {
      super(REFERENCE_VALUE.getType());
      this.origins = origins;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Reference reference && origins.equals(reference.origins);
    }

    @Override
    public int hashCode() {
      return origins.hashCode();
    }
  }

  private final InsnList code;

  Origins(InsnList code) {
    super(ASM9);
    this.code = code;
  }

  static Set<Integer> of(BasicValue value) {
    return value instanceof Reference reference ? reference.origins : Set.of();
  }

  /** The origin of the array that the instruction at this index makes. */
  static int madeAt(int index) {
    return Kernel.STATICS - 1 - index;
  }

  @Override
  public BasicValue newValue(Type type) {
    BasicValue value = super.newValue(type);
    return value != null && value.isReference() ? new Reference(Set.of()) : value;
  }

  @Override
  public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return Kind.of(type) == Kind.REFERENCE ? new Reference(Set.of(local)) : newValue(type);
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode insn) throws AnalyzerException {
    BasicValue result = super.newOperation(insn);
    return insn.getOpcode() == GETSTATIC && result.isReference()
        ? new Reference(Set.of(Kernel.STATICS))
        : result;
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode insn, BasicValue value)
      throws AnalyzerException {
    if (insn.getOpcode() == NEWARRAY) {
      return new Reference(Set.of(madeAt(code.indexOf(insn))));
    }
    BasicValue result = super.unaryOperation(insn, value);
    return result instanceof Reference ? anyOf(List.of(value)) : result;
  }

  @Override
  public BasicValue binaryOperation(AbstractInsnNode insn, BasicValue first, BasicValue second)
      throws AnalyzerException {
    return insn.getOpcode() == AALOAD
        ? anyOf(List.of(first))
        : super.binaryOperation(insn, first, second);
  }

  /** A method cannot return an array that it made. */
  @Override
  public BasicValue naryOperation(AbstractInsnNode call, List<? extends BasicValue> arguments)
      throws AnalyzerException {
    BasicValue result = super.naryOperation(call, arguments);
    return result instanceof Reference
        ? merge(anyOf(arguments), new Reference(Set.of(Kernel.STATICS)))
        : result;
  }

  @Override
  public BasicValue merge(BasicValue first, BasicValue second) {
    return first.isReference() && second.isReference()
        ? anyOf(List.of(first, second))
        : super.merge(first, second);
  }

  private static BasicValue anyOf(List<? extends BasicValue> values) {
    Set<Integer> origins = new HashSet<>();
    values.forEach(value -> origins.addAll(of(value)));
    return new Reference(origins);
  }
}
