package dev.behest.codegen.kernel;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/**
 * Finds the kind of each value in a method, and the {@link Route routes} by which each reference
 * may have been reached. They start at a parameter, by its index among the locals, at the statics,
 * or at an instruction that makes an array. That tells what has to come back from the device.
 */
final class Origins extends BasicInterpreter {
  private static final class Reference extends BasicValue {
    final Set<Route> origins;

    Reference(Set<Route> origins) {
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

  static Set<Route> of(BasicValue value) {
    return value instanceof Reference reference ? reference.origins : Set.of();
  }

  static boolean mayStartAt(int root, BasicValue value) {
    return of(value).stream().anyMatch(route -> route.root() == root);
  }

  /** The root of the array that the instruction at this index makes. */
  static int madeAt(int index) {
    return Route.STATICS - 1 - index;
  }

  @Override
  public BasicValue newValue(Type type) {
    BasicValue value = super.newValue(type);
    return value != null && value.isReference() ? new Reference(Set.of()) : value;
  }

  @Override
  public BasicValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
    return Kind.of(type) == Kind.REFERENCE
        ? new Reference(Set.of(Route.from(local)))
        : newValue(type);
  }

  @Override
  public BasicValue newOperation(AbstractInsnNode insn) throws AnalyzerException {
    BasicValue result = super.newOperation(insn);
    return insn instanceof FieldInsnNode field && result.isReference()
        ? new Reference(Set.of(Route.from(Route.STATICS).then(field.name)))
        : result;
  }

  @Override
  public BasicValue unaryOperation(AbstractInsnNode insn, BasicValue value)
      throws AnalyzerException {
    if (insn.getOpcode() == NEWARRAY) {
      return new Reference(Set.of(Route.from(madeAt(code.indexOf(insn)))));
    }
    BasicValue result = super.unaryOperation(insn, value);
    return result instanceof Reference && insn instanceof FieldInsnNode field
        ? extend(value, route -> route.then(field.name))
        : result;
  }

  @Override
  public BasicValue binaryOperation(AbstractInsnNode insn, BasicValue first, BasicValue second)
      throws AnalyzerException {
    return insn.getOpcode() == AALOAD
        ? extend(first, route -> route.then(Route.ELEMENT))
        : super.binaryOperation(insn, first, second);
  }

  /** A method cannot return an array that it made. */
  @Override
  public BasicValue naryOperation(AbstractInsnNode call, List<? extends BasicValue> arguments)
      throws AnalyzerException {
    BasicValue result = super.naryOperation(call, arguments);
    return result instanceof Reference
        ? extend(
            merge(anyOf(arguments), new Reference(Set.of(Route.from(Route.STATICS)))),
            Route::andBelow)
        : result;
  }

  @Override
  public BasicValue merge(BasicValue first, BasicValue second) {
    return first.isReference() && second.isReference()
        ? anyOf(List.of(first, second))
        : super.merge(first, second);
  }

  private static BasicValue extend(BasicValue value, UnaryOperator<Route> step) {
    return new Reference(of(value).stream().map(step).collect(Collectors.toSet()));
  }

  private static BasicValue anyOf(List<? extends BasicValue> values) {
    Set<Route> origins = new HashSet<>();
    values.forEach(value -> origins.addAll(of(value)));
    return new Reference(origins);
  }
}
