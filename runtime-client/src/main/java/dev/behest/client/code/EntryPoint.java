package dev.behest.client.code;

import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.hook.Procedure;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.RefusedException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds where a job starts. None of the job's code runs until the result is invoked. */
public final class EntryPoint {
  /** What becomes of the files of an entry procedure. By default they are where they are named. */
  public interface Handling {
    default Path pathOf(String name) {
      return Path.of(name);
    }

    /** Keeps what it has written or returned, and returns the result's text as the user sees it. */
    default String keep(@Nullable Object result, String text) {
      return text;
    }
  }

  private EntryPoint() {}

  /**
   * Returns the job's main order as a procedure with no parameters. Its result is the entry
   * procedure's as text, or null if that has none.
   *
   * @throws RefusedException if there is no such entry, or the arguments do not fit it
   */
  public static Procedure of(
      JobSpec.Entry entry,
      ClassLoader loader,
      Function<String, Procedure> procedures,
      Handling files)
      throws ReflectiveOperationException {
    String key = entry.procedure();
    Procedure.Invoker invoker =
        key == null
            ? mainMethod(loader.loadClass(entry.className()), entry.arguments())
            : procedure(procedures.apply(key), entry.arguments(), loader, files);
    return new Procedure(
        entry.className() + ".main()Ljava/lang/String;", entry.attempts(), List.of(), invoker);
  }

  public static Needs needsOf(DeclaredProcedure procedure) {
    Needs needs = new Needs(procedure.device(), procedure.memory(), procedure.labels());
    return needs.equals(Needs.NONE) ? Needs.NONE : needs;
  }

  private static Procedure.Invoker procedure(
      Procedure procedure, List<String> arguments, ClassLoader loader, Handling files) {
    boolean isVoid = TextArguments.typeOf(procedure, loader).returnType() == void.class;
    TextArguments parsed = new TextArguments(procedure, arguments, loader, files::pathOf);
    return _ -> {
      Object result = procedure.invoker().invoke(parsed.values());
      String text = files.keep(result, text(result));
      return isVoid ? null : text;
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
