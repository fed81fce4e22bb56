package dev.behest.codegen.kernel;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Finds the kind of each value in a method, and which parameters each array may be. That tells
 * which arrays are written, and so have to come back from the device.
 */
final class ArrayOrigins extends BasicInterpreter {
  private static final class Reference extends BasicValue {
    final Set<Integer> locals;

    Reference(Set<Integer> locals) {
      super(REFERENCE_VALUE.getType());
      this.locals = locals;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Reference reference && locals.equals(reference.locals);
    }

    @Override
    public int hashCode() {
      return locals.hashCode();
    }
  }

  ArrayOrigins() {
    super(ASM9);
  }

  /** The parameters that {@code value} may be, by their index among the locals. */
  static Set<Integer> of(BasicValue value) {
    return value instanceof Reference reference ? reference.locals : Set.of();
  }

  @Override
  public BasicValue newValue(Type type) {
    BasicValue value = super.newValue(type);
    return value != null && value.isReference() ? new Reference(Set.of()) : value;
  }

  @Override
  public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return Kind.of(type) == Kind.ARRAY ? new Reference(Set.of(local)) : newValue(type);
  }

  /** A kernel makes no arrays, so one that a call returns is one of its arguments. */
  @Override
  public BasicValue naryOperation(AbstractInsnNode call, List<? extends BasicValue> arguments)
      throws AnalyzerException {
    BasicValue result = super.naryOperation(call, arguments);
    return result instanceof Reference ? anyOf(arguments) : result;
  }

  @Override
  public BasicValue merge(BasicValue first, BasicValue second) {
    return first.isReference() && second.isReference()
        ? anyOf(List.of(first, second))
        : super.merge(first, second);
  }

  private static BasicValue anyOf(List<? extends BasicValue> values) {
    Set<Integer> locals = new HashSet<>();
    values.forEach(value -> locals.addAll(of(value)));
    return new Reference(locals);
  }
}
