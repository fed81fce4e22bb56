package dev.behest.hook;

import static java.util.Objects.requireNonNull;

import dev.behest.Data;
import java.io.File;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls that the weaver inserts.
 *
 * <p>In woven code a value that may be unready comes with a shadow. While the shadow is null the
 * value is real; otherwise the value is a placeholder and the shadow stands for it. A method's
 * scope is null until it makes its first order.
 */
public final class Hooks {
  private static Host host = new Host() {};

  private Hooks() {}

  /** To be called before any thread runs a job's code. */
  public static void install(Host runtime) {
    host = runtime;
  }

  public static Host host() {
    return host;
  }

  public static void hold(String method) {
    host.hold(method);
  }

  public static void release(String method) {
    host.release(method);
  }

  /** The bootstrap method of a {@link CallSite} constant. */
  public static CallSite site(
      MethodHandles.Lookup caller,
      String name,
      Class<?> type,
      String method,
      String file,
      int line,
      int covered) {
    String owner = caller.lookupClass().getName();
    return new CallSite(
        new StackTraceElement(owner, method, file.isEmpty() ? null : file, line),
        file.isEmpty() ? owner + "." + method : file + ":" + line,
        covered != 0);
  }

  /** The bootstrap method of a {@link Lookout} constant. */
  public static Lookout lookout(
      MethodHandles.Lookup caller, String kind, Class<?> type, String method, int call) {
    return new Lookout(caller.lookupClass(), method, call, Lookout.Kind.valueOf(kind));
  }

  public static boolean pass(Lookout lookout, @Nullable Scope scope) {
    return scope != null && scope.pass(lookout);
  }

  public static Object[] frame(int slots) {
    Object[] frame = new Object[slots];
    Arrays.fill(frame, Lookout.UNKNOWN);
    return frame;
  }

  public static void show(@Nullable Object[] frame, Lookout lookout, Scope scope) {
    scope.show(lookout, frame);
  }

  public static void watchOrder(@Nullable Scope scope) {
    if (scope != null) {
      scope.watcher();
    }
  }

  public static boolean isWatching(@Nullable Scope scope) {
    return scope != null && scope.isWatching();
  }

  public static void watchStore(@Nullable Object target, @Nullable Scope scope) {
    if (scope != null && scope.isWatching()) {
      scope.watcher().store(target);
    }
  }

  public static void watchCall(Lookout site, @Nullable Object[] objects, Scope scope) {
    scope.watcher().call(site, objects);
  }

  public static void watchAnything(@Nullable Scope scope) {
    if (scope != null && scope.isWatching()) {
      scope.watcher().anything();
    }
  }

  public static void leaveLoop(@Nullable Scope scope) {
    if (scope != null) {
      scope.leaveLoop();
    }
  }

  public static @Nullable BaseStream<?, ?> terminal(
      @Nullable BaseStream<?, ?> stream, boolean splits, @Nullable Scope scope) {
    return stream == null || scope == null ? stream : scope.terminal(stream, splits);
  }

  public static @Nullable Scope enter(String methodKey) {
    return host.enter(methodKey);
  }

  public static @Nullable Scope open(@Nullable Scope scope) {
    return scope != null ? scope : host.open();
  }

  public static void settle(@Nullable Scope scope) {
    if (scope != null) {
      scope.settle();
    }
  }

  public static void poll(@Nullable Scope scope) {
    if (scope != null && !scope.isIdle()) {
      scope.poll();
    }
  }

  public static void settleUnlessInitialized(String className, @Nullable Scope scope) {
    if (scope != null) {
      scope.settleUnlessInitialized(className);
    }
  }

  /** Returns the shadow if waiting for it would not block, else null. */
  public static @Nullable Unready ifBound(@Nullable Unready shadow) {
    return shadow != null && shadow.isBound() ? shadow : null;
  }

  public static @Nullable Object either(@Nullable Object value, @Nullable Unready shadow) {
    return shadow != null ? shadow : value;
  }

  public static Unready compute(
      Object operation, Object first, @Nullable Object second, Class<?> type, Scope scope) {
    return scope.compute(operation, first, second, type);
  }

  public static void touch(@Nullable Object target, @Nullable Scope scope) {
    if (scope != null && !scope.heap().isClean(target)) {
      scope.heap().touch(target);
    }
  }

  public static void touchReachable(@Nullable Object target, @Nullable Scope scope) {
    if (scope != null) {
      scope.heap().touchReachable(target);
    }
  }

  public static void touchStatic(String field, @Nullable Scope scope) {
    if (scope != null) {
      scope.heap().touchStatic(field);
    }
  }

  public static void settleUnlessScalars(@Nullable Object array, @Nullable Scope scope) {
    if (scope != null && !scope.isIdle()) {
      scope.heap().settleUnlessScalars(array);
    }
  }

  public static void lookAtFile(@Nullable Object operand, @Nullable Scope scope) {
    if (scope != null && !scope.isIdle() && (operand instanceof Path || operand instanceof File)) {
      scope.lookAt(operand);
    }
  }

  public static void settleUnlessPlain(@Nullable Object collection, @Nullable Scope scope) {
    look(Access.READ, collection, null, scope);
  }

  public static void flushPrints(@Nullable Scope scope) {
    if (scope != null) {
      scope.heap().flushPrints();
    }
  }

  /** A quick test, made before anything is boxed for {@link #write}. */
  public static boolean mayHoldBack(
      @Nullable Object target, boolean fresh, @Nullable Unready shadow, @Nullable Scope scope) {
    return scope != null
        && !scope.isIdle()
        && !(fresh && shadow == null && scope.heap().isClean(target));
  }

  public static boolean write(
      Access access,
      @Nullable Object target,
      @Nullable Object key,
      @Nullable Object value,
      Scope scope) {
    return scope.heap().write(access, target, key, value);
  }

  public static @Nullable Unready element(
      @Nullable Object array, int index, @Nullable Scope scope) {
    return scope == null || scope.heap().isClean(array)
        ? null
        : scope.heap().read(Access.ELEMENT, array, index);
  }

  public static @Nullable Unready look(
      Access access, @Nullable Object target, @Nullable Object key, @Nullable Scope scope) {
    return scope == null || scope.isIdle() ? null : scope.heap().read(access, target, key);
  }

  public static void viewed(@Nullable Object view, Object source, @Nullable Scope scope) {
    if (scope != null && view != null) {
      scope.heap().viewed(view, source);
    }
  }

  public static @Nullable Unready convert(
      @Nullable Unready shadow, Class<?> type, @Nullable Scope scope) {
    return shadow == null ? null : requireNonNull(scope).convert(shadow, type);
  }

  public static @Nullable Unready name(@Nullable Unready shadow, @Nullable Scope scope) {
    if (shadow != null) {
      requireNonNull(scope).name(shadow);
    }
    return shadow;
  }

  public static @Nullable Unready read(@Nullable Data<?> box, @Nullable Scope scope) {
    return box == null || scope == null ? null : scope.read(box);
  }

  /** Returns what a {@link Data} should hold for the value. */
  public static @Nullable Object detach(
      @Nullable Object value, @Nullable Unready shadow, @Nullable Scope scope) {
    if (shadow == null) {
      return value;
    }
    requireNonNull(scope).detach(shadow);
    return shadow;
  }

  /** Returns null if the procedure may return its placeholder, else the shadow to wait for. */
  public static @Nullable Unready forward(@Nullable Unready shadow, @Nullable Scope scope) {
    return shadow == null || requireNonNull(scope).forward(shadow) ? null : shadow;
  }

  /** Unboxes any of the types that the JVM computes with as {@code int}. */
  public static int intOf(@Nullable Object boxed) {
    return switch (requireNonNull(boxed)) {
      case Integer value -> value;
      case Character value -> value;
      case Boolean value -> value ? 1 : 0;
      default -> ((Number) boxed).intValue();
    };
  }

  public static void beginInitializer(String className) {
    host.beginInitializer(className);
  }

  public static void endInitializer() {
    host.endInitializer();
  }

  public static Process started(Process process) {
    host.started(process);
    return process;
  }

  public static String library(String file) {
    return host.library(file);
  }

  public static void halt(Runtime runtime, int status) {
    requireNonNull(runtime);
    host.halt(status);
  }

  public static void reachForProperties() {
    host.reachForProperties();
  }

  public static void exit(int status) {
    host.exit(status);
  }

  public static void exit(Runtime runtime, int status) {
    requireNonNull(runtime);
    host.exit(status);
  }
}
