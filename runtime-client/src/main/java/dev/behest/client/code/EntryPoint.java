package dev.behest.client.code;

import dev.behest.hook.Procedure;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.RefusedException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds where a job starts. None of the job's code runs until the result is invoked. */
public final class EntryPoint {
  private EntryPoint() {}

  /**
   * Returns the job's main order as a procedure with no parameters. Its result is the entry
   * procedure's as text, or null if that has none.
   *
   * @throws RefusedException if there is no such entry, or the arguments do not fit it
   */
  public static Procedure of(
      JobSpec.Entry entry, ClassLoader loader, Function<String, Procedure> procedures)
      throws ReflectiveOperationException {
    String key = entry.procedure();
    Procedure.Invoker invoker =
        key == null
            ? mainMethod(loader.loadClass(entry.className()), entry.arguments())
            : procedure(procedures.apply(key), entry.arguments(), loader);
    return new Procedure(
        entry.className() + ".main()Ljava/lang/String;", entry.attempts(), List.of(), invoker);
  }

  private static Procedure.Invoker procedure(
      Procedure procedure, List<String> arguments, ClassLoader loader) {
    String descriptor = procedure.key().substring(procedure.key().indexOf('('));
    MethodType type = MethodType.fromMethodDescriptorString(descriptor, loader);
    TextArguments parsed = new TextArguments(procedure, type.parameterList(), arguments);
    return _ -> {
      Object result = procedure.invoker().invoke(parsed.values());
      return type.returnType() == void.class ? null : text(result);
    };
  }

  private static String text(@Nullable Object result) {
    String bracketed = Arrays.deepToString(new @Nullable Object[] {result});
    return bracketed.substring(1, bracketed.length() - 1);
  }

  /** Follows the launcher's rules: with or without arguments, static or not. */
  private static Procedure.Invoker mainMethod(Class<?> type, List<String> arguments)
      throws ReflectiveOperationException {
    Method withArguments = findMain(type, String[].class);
    Method main = withArguments != null ? withArguments : findMain(type);
    if (main == null) {
      throw new RefusedException(
          "The class %s has no main method. Add 'public static void main(String[] args)'."
              .formatted(type.getName()));
    }
    main.setAccessible(true);
    MethodHandle call = MethodHandles.lookup().unreflect(main);
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      MethodHandle make = MethodHandles.lookup().unreflectConstructor(constructor);
      call =
          MethodHandles.collectArguments(
              call, 0, make.asType(MethodType.methodType(main.getDeclaringClass())));
    }
    MethodHandle launch =
        withArguments != null
            ? call.asFixedArity()
            : MethodHandles.dropArguments(call, 0, String[].class);
    return _ -> {
      launch.invokeExact(arguments.toArray(String[]::new));
      return null;
    };
  }

  private static @Nullable Method findMain(Class<?> type, Class<?>... parameters) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      for (Method method : owner.getDeclaredMethods()) {
        if (method.getName().equals("main")
            && method.getReturnType() == void.class
            && !Modifier.isPrivate(method.getModifiers())
            && Arrays.equals(method.getParameterTypes(), parameters)) {
          return method;
        }
      }
    }
    return null;
  }
}
