package dev.behest.client.values;

import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's supported way in for serialization libraries, {@code sun.reflect.ReflectionFactory}. It
 * needs no {@code --add-opens}. It is called by reflection because javac's warning about naming it
 * cannot be turned off.
 */
final class SerialHooks {
  private static final Object FACTORY = factory();

  private SerialHooks() {}

  /** Returns a constructor for {@code type} that runs only that of {@code Object}. */
  static Constructor<?> bareConstructor(Class<?> type) {
    try {
      return (Constructor<?>)
          FACTORY
              .getClass()
              .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
              .invoke(FACTORY, type, Object.class.getConstructor());
    } catch (ReflectiveOperationException e) {
      throw Refusal.of(e);
    }
  }

  static @Nullable MethodHandle writeObject(Class<?> type) {
    return hook("writeObject", type);
  }

  static @Nullable MethodHandle readObject(Class<?> type) {
    return hook("readObject", type);
  }

  static @Nullable MethodHandle defaultWriteObject(Class<?> type) {
    return hook("defaultWriteObject", type);
  }

  static @Nullable MethodHandle defaultReadObject(Class<?> type) {
    return hook("defaultReadObject", type);
  }

  static @Nullable MethodHandle writeReplace(Class<?> type) {
    return isListWrapper(type) ? null : hook("writeReplace", type);
  }

  static @Nullable MethodHandle readResolve(Class<?> type) {
    return isListWrapper(type) ? null : hook("readResolve", type);
  }

  /** These swap classes only to please Java 1.3, and that would keep them off cycles. */
  private static boolean isListWrapper(Class<?> type) {
    return type.getName().startsWith("java.util.Collections$Unmodifiable")
        ? List.class.isAssignableFrom(type)
        : type.getName().startsWith("java.util.Collections$Synchronized");
  }

  private static @Nullable MethodHandle hook(String name, Class<?> type) {
    if (!Serializable.class.isAssignableFrom(type)) {
      return null;
    }
    try {
      return (MethodHandle)
          FACTORY
              .getClass()
              .getMethod(name + "ForSerialization", Class.class)
              .invoke(FACTORY, type);
    } catch (ReflectiveOperationException e) {
      throw Refusal.of(e);
    }
  }

  private static Object factory() {
    try {
      return Class.forName("sun.reflect.ReflectionFactory")
          .getMethod("getReflectionFactory")
          .invoke(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Behest needs a JDK with the module jdk.unsupported", e);
    }
  }
}
