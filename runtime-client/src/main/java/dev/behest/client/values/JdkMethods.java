package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Calls a collection's methods as the JDK wrote them, past any override in the job's subclass. */
final class JdkMethods {
  private JdkMethods() {}

  static void clear(Object container) throws Throwable {
    MethodHandle clear = find(container, "clear", MethodType.methodType(void.class));
    if (clear != null) {
      clear.invoke(container);
    }
  }

  /** Returns null if the JDK has no part in the container's elements. */
  static @Nullable MethodHandle find(Object container, String name, MethodType signature)
      throws ReflectiveOperationException {
    Class<?> subclass = null;
    Class<?> base = container.getClass();
    while (!Types.isJdk(base)) {
      subclass = base;
      base = requireNonNull(base.getSuperclass());
    }
    if (!Refills.isContainer(base) || Modifier.isAbstract(base.getModifiers())) {
      return null;
    }
    return subclass == null
        ? MethodHandles.publicLookup().findVirtual(base, name, signature)
        : MethodHandles.privateLookupIn(subclass, MethodHandles.lookup())
            .findSpecial(base, name, signature, subclass);
  }
}
