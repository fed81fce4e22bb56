package dev.behest.client.scout;

import dev.behest.client.values.Blanks;
import dev.behest.codegen.classes.Classes;
import java.lang.reflect.Field;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells whether the JDK can hash, compare and print a value without running the program's code. */
final class Inertness {
  private static final int MAX_DEPTH = 8;
  private static final Set<String> OBJECT_METHODS = Set.of("equals", "hashCode", "toString");
  private static final Set<String> QUIET_SUPERTYPES =
      Set.of(
          "java/lang/Object",
          "java/lang/Record",
          "java/lang/Enum",
          "java/io/Serializable",
          "java/lang/Cloneable");

  private final Classes classes;
  private final Map<Class<?>, Boolean> known = new ConcurrentHashMap<>();

  Inertness(Classes classes) {
    this.classes = classes;
  }

  boolean of(@Nullable Object value) {
    return of(value, MAX_DEPTH);
  }

  private boolean of(@Nullable Object value, int depth) {
    if (value == null || JdkUses.isValue(value.getClass())) {
      return true;
    } else if (depth == 0 || !Unknown.isReal(value)) {
      return false;
    } else if (!Terrain.isJdk(value.getClass())) {
      return isInert(value.getClass()) && (!(value instanceof Record) || holdsInert(value, depth));
    } else if (value instanceof Object[] array) {
      return all(Arrays.asList(array), depth);
    } else if (value.getClass().isArray() || JdkUses.isSelfContained(value.getClass())) {
      return true;
    } else if (value instanceof Optional<?> optional) {
      return of(optional.orElse(null), depth - 1);
    } else if (!Copies.isPlainContainer(value) || Copies.isMovedByLookUp(value)) {
      return false;
    } else if (value instanceof Map<?, ?> map) {
      return all(map.keySet(), depth) && all(map.values(), depth);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return all(Arrays.asList(entry.getKey(), entry.getValue()), depth);
    }
    return value instanceof Collection<?> elements && all(elements, depth);
  }

  private boolean all(Collection<?> values, int depth) {
    for (Object value : values) {
      if (!of(value, depth - 1)) {
        return false;
      }
    }
    return true;
  }

  private boolean holdsInert(Object record, int depth) {
    try {
      for (Field field : Blanks.fieldsOf(record.getClass())) {
        if (!of(field.get(record), depth - 1)) {
          return false;
        }
      }
      return true;
    } catch (IllegalAccessException e) {
      return false;
    }
  }

  private boolean isInert(Class<?> type) {
    return known.computeIfAbsent(
        type,
        _ ->
            !type.isHidden()
                && classes.supertypes(Type.getInternalName(type)).stream()
                    .filter(node -> !Classes.isJdk(node.name))
                    .allMatch(Inertness::addsNothingToCall));
  }

  private static boolean addsNothingToCall(ClassNode type) {
    return isQuiet(type.superName)
        && type.interfaces.stream().allMatch(Inertness::isQuiet)
        && type.methods.stream()
            .allMatch(method -> !OBJECT_METHODS.contains(method.name) || isGenerated(method));
  }

  private static boolean isQuiet(String supertype) {
    return !Classes.isJdk(supertype) || QUIET_SUPERTYPES.contains(supertype);
  }

  private static boolean isGenerated(MethodNode method) {
    for (AbstractInsnNode insn : method.instructions.toArray()) {
      if (insn instanceof InvokeDynamicInsnNode call) {
        return call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods");
      }
    }
    return false;
  }
}
