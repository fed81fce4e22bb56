package dev.behest.codegen.effects;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.Interpreter;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;
import org.objectweb.asm.tree.analysis.Value;

/** Works out each result's size, so that an analysis has to say only what is particular to it. */
public abstract class SizedInterpreter<V extends Value> extends Interpreter<V> {
  private static final SourceInterpreter SIZES = new SourceInterpreter();
  private static final SourceValue ANY = new SourceValue(1);

  protected SizedInterpreter() {
    super(Opcodes.ASM9);
  }

  /** A value of which nothing is known. */
  protected abstract V unknown(int size);

  protected abstract V result(AbstractInsnNode insn, List<? extends V> operands, int size);

  @Override
  public @Nullable V newValue(@Nullable Type type) {
    return Type.VOID_TYPE.equals(type) ? null : unknown(type == null ? 1 : type.getSize());
  }

  @Override
  public V newOperation(AbstractInsnNode insn) {
    return result(insn, List.of(), SIZES.newOperation(insn).size);
  }

  @Override
  public V copyOperation(AbstractInsnNode insn, V value) {
    return value;
  }

  @Override
  public V unaryOperation(AbstractInsnNode insn, V value) {
    return result(insn, List.of(value), SIZES.unaryOperation(insn, ANY).size);
  }

  @Override
  public V binaryOperation(AbstractInsnNode insn, V first, V second) {
    return result(insn, List.of(first, second), SIZES.binaryOperation(insn, ANY, ANY).size);
  }

  @Override
  public V ternaryOperation(AbstractInsnNode insn, V first, V second, V third) {
    return unknown(1);
  }

  @Override
  public V naryOperation(AbstractInsnNode insn, List<? extends V> values) {
    return result(insn, values, SIZES.naryOperation(insn, List.of()).size);
  }

  @Override
  public void returnOperation(AbstractInsnNode insn, V value, V expected) {}
}
