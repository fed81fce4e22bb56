package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Recognizes the instructions that javac puts between a value and the type that it is used as. */
public final class Conversions {
  /** The result types of the opcodes from I2L to I2S. */
  private static final String PRIMITIVE_TARGETS = "JFDIFDIJDIJFBCS";

  private static final Map<String, Type> PRIMITIVES =
      Map.of(
          "java/lang/Boolean", Type.BOOLEAN_TYPE,
          "java/lang/Character", Type.CHAR_TYPE,
          "java/lang/Byte", Type.BYTE_TYPE,
          "java/lang/Short", Type.SHORT_TYPE,
          "java/lang/Integer", Type.INT_TYPE,
          "java/lang/Long", Type.LONG_TYPE,
          "java/lang/Float", Type.FLOAT_TYPE,
          "java/lang/Double", Type.DOUBLE_TYPE);

  private Conversions() {}

  /** Returns the type converted to, or null. Boxing and unboxing both give the primitive type. */
  public static @Nullable Type targetOf(AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    if (opcode >= I2L && opcode <= I2S) {
      return Type.getType(String.valueOf(PRIMITIVE_TARGETS.charAt(opcode - I2L)));
    }
    if (opcode == CHECKCAST) {
      return Type.getObjectType(((TypeInsnNode) insn).desc);
    }
    if (insn instanceof MethodInsnNode call && PRIMITIVES.containsKey(call.owner)) {
      Type type = PRIMITIVES.get(call.owner);
      boolean boxes = call.name.equals("valueOf") && call.desc.startsWith("(" + type + ")");
      return boxes || call.name.equals(type.getClassName() + "Value") ? type : null;
    }
    return null;
  }

  static String boxOf(Type primitive) {
    return PRIMITIVES.entrySet().stream()
        .filter(entry -> entry.getValue().equals(primitive))
        .findFirst()
        .orElseThrow()
        .getKey();
  }
}
