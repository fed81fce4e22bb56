package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Where a value came from.
 *
 * @param fresh whether it is an object that this method made and nothing outside can reach
 * @param nearFresh whether it may be a fresh object, or lead to one
 * @param iterator whether it may be an iterator that this method asked for
 * @param exactClass its class, if that is known
 */
record Origin(
    int size, boolean fresh, boolean nearFresh, boolean iterator, @Nullable String exactClass)
    implements Value {
  static Origin made(@Nullable String exactClass) {
    return new Origin(1, true, true, false, exactClass);
  }

  @Override
  public int getSize() {
    return size;
  }

  Origin escaped() {
    return new Origin(size, false, false, iterator, exactClass);
  }

  /** Follows origins through a method. */
  static final class Tracker extends SizedInterpreter<Origin> {
    @Override
    protected Origin unknown(int size) {
      return new Origin(size, false, false, false, null);
    }

    @Override
    protected Origin result(AbstractInsnNode insn, List<? extends Origin> operands, int size) {
      boolean near = operands.stream().anyMatch(Origin::nearFresh);
      if (insn instanceof MethodInsnNode call) {
        boolean iterator = Accesses.returnsIterator(call);
        boolean fresh = JdkEffects.returnsFresh(call.owner, call.name);
        return new Origin(
            size,
            fresh || iterator,
            fresh || (near && mayHoldObjects(Type.getReturnType(call.desc))),
            iterator,
            null);
      }
      return switch (insn.getOpcode()) {
        case NEW -> made(((TypeInsnNode) insn).desc);
        case NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> made(null);
        case CHECKCAST -> operands.getFirst();
        case AALOAD, INVOKEDYNAMIC -> new Origin(size, false, near, false, null);
        case GETFIELD ->
            new Origin(
                size,
                false,
                near && mayHoldObjects(Type.getType(((FieldInsnNode) insn).desc)),
                false,
                null);
        default -> unknown(size);
      };
    }

    private static boolean mayHoldObjects(Type type) {
      return type.getSort() >= Type.ARRAY && !type.getInternalName().equals("java/lang/String");
    }

    @Override
    public Origin merge(Origin a, Origin b) {
      return new Origin(
          Math.min(a.size, b.size),
          a.fresh && b.fresh && a.iterator == b.iterator,
          a.nearFresh || b.nearFresh,
          a.iterator || b.iterator,
          Objects.equals(a.exactClass, b.exactClass) ? a.exactClass : null);
    }
  }
}
