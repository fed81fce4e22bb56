package dev.behest.codegen.rules;

import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The program's static fields that a procedure may use in any way. */
final class FreeStatics {
  private static final List<String> LOGGERS =
      List.of(
          "Ljava/util/logging/",
          "Ljava/lang/System$Logger",
          "Lorg/slf4j/",
          "Lorg/apache/log4j/",
          "Lorg/apache/logging/",
          "Lorg/apache/commons/logging/");

  private FreeStatics() {}

  static boolean include(OwnCode.Field field) {
    // Compilers and coverage tools keep caches of their own in synthetic fields.
    return (field.node().access & Opcodes.ACC_SYNTHETIC) != 0
        || LOGGERS.stream().anyMatch(field.node().desc::startsWith)
        || comesFromSystemProperties(field);
  }

  /** Such an object is meant to be the process's, as the console is. */
  private static boolean comesFromSystemProperties(OwnCode.Field field) {
    if ((field.node().access & Opcodes.ACC_FINAL) == 0 || !field.node().desc.startsWith("L")) {
      return false;
    }
    for (MethodNode method : field.owner().methods) {
      if (method.name.equals("<clinit>")) {
        boolean asked = false;
        for (AbstractInsnNode insn : method.instructions) {
          if (insn instanceof MethodInsnNode call) {
            asked |= call.owner.equals("java/lang/System") && call.name.equals("getProperties");
          } else if (insn instanceof FieldInsnNode put && put.getOpcode() == Opcodes.PUTSTATIC) {
            if (put.name.equals(field.node().name)) {
              return asked;
            }
            asked = false;
          }
        }
      }
    }
    return false;
  }
}
