package dev.behest.codegen.kernel;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;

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

  /** Returns the number of the field's slot. */
  int of(FieldInsnNode use, String place) throws UntranslatableException {
    Field field = classes.field(use.owner, use.name);
    String uses = "uses the field " + Instructions.simpleName(use.owner) + "." + use.name;
    if (field == null || ClassFiles.isJdk(field.owner().name)) {
      throw new UntranslatableException(place, uses + ", which is not the program's own");
    } else if ((field.node().access & ACC_VOLATILE) != 0) {
      throw new UntranslatableException(place, uses + ", which is volatile");
    }
    var variable = new Variable(field.owner().name.replace('/', '.'), use.name);
    return numberOf(variable, use.getOpcode() == GETSTATIC ? statics : fields);
  }

  /** Its operands are the object if there is one, the slot's number, and any value to store. */
  static String template(FieldInsnNode use) {
    String address = use.getOpcode() == GETSTATIC ? "statics + 8 * $0" : "$0.data + 8 * $1";
    Kind kind = Kind.of(Type.getType(use.desc));
    String slot =
        kind == Kind.REFERENCE
            ? "follow(heap, %s)".formatted(address)
            : "*(global %s*) (%s)".formatted(kind.cType, address);
    return use.getOpcode() == PUTFIELD ? slot + " = $2" : slot;
  }

  private static int numberOf(Variable variable, List<Variable> known) {
    if (!known.contains(variable)) {
      known.add(variable);
    }
    return known.indexOf(variable);
  }
}
