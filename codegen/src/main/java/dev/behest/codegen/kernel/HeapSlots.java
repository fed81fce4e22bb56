package dev.behest.codegen.kernel;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.GETSTATIC;

import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.kernel.ClassFiles.Field;
import dev.behest.codegen.kernel.Kernel.Variable;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldInsnNode;

/** Gives each field that a kernel uses its slot on the {@link Kernel heap}. */
final class HeapSlots {
  private final ClassFiles classes;
  private final List<Variable> fields = new ArrayList<>();
  private final List<Variable> statics = new ArrayList<>();

  HeapSlots(ClassFiles classes) {
    this.classes = classes;
  }

  List<Variable> fields() {
    return List.copyOf(fields);
  }

  List<Variable> statics() {
    return List.copyOf(statics);
  }

  /** Returns the field's value, as a template in which {@code $0} is its object. */
  String of(FieldInsnNode use, String place) throws UntranslatableException {
    Field field = classes.field(use.owner, use.name);
    String uses = "uses the field " + Instructions.simpleName(use.owner) + "." + use.name;
    if (field == null || ClassFiles.isJdk(field.owner().name)) {
      throw new UntranslatableException(place, uses + ", which is not the program's own");
    } else if ((field.node().access & ACC_VOLATILE) != 0) {
      throw new UntranslatableException(place, uses + ", which is volatile");
    }
    var variable = new Variable(field.owner().name.replace('/', '.'), use.name);
    String address =
        use.getOpcode() == GETSTATIC
            ? "statics + " + Long.BYTES * numberOf(variable, statics)
            : "$0.data + " + Long.BYTES * numberOf(variable, fields);
    Kind kind = Kind.of(Type.getType(use.desc));
    return kind == Kind.REFERENCE
        ? "follow(heap, %s)".formatted(address)
        : "*(global %s*) (%s)".formatted(kind.cType, address);
  }

  private static int numberOf(Variable variable, List<Variable> known) {
    if (!known.contains(variable)) {
      known.add(variable);
    }
    return known.indexOf(variable);
  }
}
