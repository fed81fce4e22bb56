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
 * @param iterator whether it may be an iterator that this method asked for
 * @param exactClass its class, if that is known
 */
record Origin(int size, boolean fresh, boolean iterator, @Nullable String exactClass)
    implements Value {
  static Origin made(@Nullable String exactClass) {
    return new Origin(1, true, false, exactClass);
  }

  @Override
  public int getSize() {
    return size;
  }

  Origin escaped() {
    return fresh ? new Origin(size, false, iterator, exactClass) : this;
  }

  /** Follows origins through a method. */
  static final class Tracker extends SizedInterpreter<Origin> {
    @Override
    protected Origin unknown(int size) {
      return new Origin(size, false, false, null);
    }

    @Override
    protected Origin result(AbstractInsnNode insn, List<? extends Origin> operands, int size) {
      if (insn instanceof MethodInsnNode call) {
        boolean iterator = Accesses.returnsIterator(call);
        return new Origin(
            size, iterator || JdkEffects.returnsFresh(call.owner, call.name), iterator, null);
      }
      return switch (insn.getOpcode()) {
        case NEW -> made(((TypeInsnNode) insn).desc);
        case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> made(null);
        case CHECKCAST -> operands.getFirst();
        default -> unknown(size);
      };
    }

    @Override
    public Origin merge(Origin a, Origin b) {
      return new Origin(
          Math.min(a.size, b.size),
          a.fresh && b.fresh && a.iterator == b.iterator,
          a.iterator || b.iterator,
          Objects.equals(a.exactClass, b.exactClass) ? a.exactClass : null);
    }
  }
}
