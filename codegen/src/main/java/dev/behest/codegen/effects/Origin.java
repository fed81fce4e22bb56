package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Where a value came from.
 *
 * @param fresh whether it is an object that this method made and nothing outside can reach
 * @param exactClass its class, if that is known
 */
record Origin(int size, boolean fresh, @Nullable String exactClass) implements Value {
  @Override
  public int getSize() {
    return size;
  }

  Origin escaped() {
    return fresh ? new Origin(size, false, exactClass) : this;
  }

  /** Follows origins through a method. */
  static final class Tracker extends SizedInterpreter<Origin> {
    @Override
    protected Origin unknown(int size) {
      return new Origin(size, false, null);
    }

    @Override
    protected Origin result(AbstractInsnNode insn, List<? extends Origin> operands, int size) {
      return switch (insn.getOpcode()) {
        case NEW -> new Origin(1, true, ((TypeInsnNode) insn).desc);
        case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> new Origin(1, true, null);
        case CHECKCAST -> operands.getFirst();
        default ->
            new Origin(
                size,
                insn instanceof MethodInsnNode call
                    && JdkEffects.returnsFresh(call.owner, call.name),
                null);
      };
    }

    @Override
    public Origin merge(Origin a, Origin b) {
      return new Origin(
          Math.min(a.size, b.size),
          a.fresh && b.fresh,
          Objects.equals(a.exactClass, b.exactClass) ? a.exactClass : null);
    }
  }
}
