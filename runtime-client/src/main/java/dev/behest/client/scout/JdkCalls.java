package dev.behest.client.scout;

import static java.util.Objects.requireNonNull;

import dev.behest.client.scout.JdkUses.Asks;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Makes a scout's calls into the JDK for real, where {@link JdkUses} allows. What the call writes
 * is a stand-in, and a function that it is given calls back into the interpreter.
 */
final class JdkCalls {
  private static final Set<String> MAKE_FRESH =
      Set.of("clone", "copyOf", "copyOfRange", "toCharArray", "split");

  /** What a container can still be asked after an unknown element has gone into it. */
  private static final Set<String> DESPITE_LOSS =
      Set.of("get", "poll", "pollFirst", "remove", "removeFirst", "peek", "computeIfAbsent");

  /** These call their function for each element, and had better go on after an unknown result. */
  private static final Set<String> SWEEPS = Set.of("setAll", "replaceAll", "removeIf");

  private final Terrain terrain;
  private final ShadowHeap heap;
  private final Invocations invocations;

  JdkCalls(Terrain terrain, ShadowHeap heap, Invocations invocations) {
    this.terrain = terrain;
    this.heap = heap;
    this.invocations = invocations;
  }

  /** For a constructor, returns the new object. */
  @Nullable Object call(Callee callee, @Nullable Object[] operands) throws Throwable {
    Class<?> type =
        callee.isVirtual()
            ? requireNonNull(operands[0]).getClass()
            : terrain.type(callee.call.owner);
    JdkUses.Use use = callee.uses.computeIfAbsent(type, _ -> JdkUses.of(callee, type));
    if (callee.name.equals("clone")
        && operands[0] instanceof Cloneable original
        && (type.isArray() || !Terrain.isJdk(original.getClass()))) {
      return heap.adopt(Copies.of(heap.standInFor(original), terrain.inertness));
    } else if (!use.isAllowed()) {
      return Unknown.VALUE;
    }
    try {
      Object result = handleOf(callee).invokeExact(prepare(callee, use, operands));
      return accept(callee, result, operands);
    } catch (Unknown.Skip skip) {
      Object target = use.written() == JdkUses.NO_OPERAND ? null : operands[use.written()];
      if (target != null && Unknown.isReal(target)) {
        heap.lose(target);
      }
      return Unknown.VALUE;
    }
  }

  private @Nullable Object[] prepare(Callee callee, JdkUses.Use use, @Nullable Object[] operands)
      throws ReflectiveOperationException {
    int first = callee.isConstructor ? 1 : 0;
    @Nullable Object[] prepared = new Object[operands.length - first];
    for (int i = first; i < operands.length; i++) {
      Type type = callee.operands[i];
      Object operand = operands[i];
      if (operand != null && isFunction(type)) {
        prepared[i - first] = callback(operand, type, callee, operands[0]);
        continue;
      }
      Object value = Slots.toReal(operand, type);
      prepared[i - first] =
          value == null || JdkUses.isValue(value.getClass()) ? value : admit(value, i, callee, use);
    }
    if (JdkUses.readsFile(callee)
        && !(prepared[0] instanceof Path path
            && (Files.isRegularFile(path) || Files.isDirectory(path)))) {
      // Reading a pipe would take what the program is about to read.
      throw new Unknown.Skip();
    }
    return prepared;
  }

  /** Returns what to pass for an operand that can change. */
  private Object admit(Object value, int position, Callee callee, JdkUses.Use use)
      throws ReflectiveOperationException {
    Type type = callee.operands[position];
    boolean isReceiver = position == 0 && callee.isVirtual();
    boolean isAsked = use.asks() == Asks.ALL || (use.asks() == Asks.KEY && position == 1);
    if (!isReceiver
        && !isAsked
        && type.getDescriptor().equals("Ljava/lang/Object;")
        && !callee.name.equals("arraycopy")) {
      return value;
    }
    Object current = heap.current(value);
    boolean isContainer =
        value instanceof Iterable
            || value instanceof Map
            || value instanceof Iterator
            || value instanceof Map.Entry;
    if (!(heap.isWhole(value) || (isReceiver && DESPITE_LOSS.contains(callee.name)))
        || !(isContainer
            ? Copies.isPlainContainer(current)
            : isPassive(current, isReceiver || isAsked))
        || (isContainer && use.asks() != Asks.NONE && Copies.isMovedByLookUp(current))
        || (isAsked && !terrain.inertness.of(current))) {
      throw new Unknown.Skip();
    }
    if (position == use.written() || value instanceof RandomGenerator) {
      return heap.writable(value);
    }
    return current;
  }

  /** False for a stream, a reader, and any other object that being used would change. */
  private static boolean isPassive(Object value, boolean mayBeProgramsOwn) {
    Class<?> type = value.getClass();
    return Terrain.isJdk(type)
        ? type.isArray() || JdkUses.isSelfContained(type) || type == Optional.class
        : mayBeProgramsOwn;
  }

  private @Nullable Object accept(
      Callee callee, @Nullable Object result, @Nullable Object[] operands) {
    if (result == null || (!callee.isConstructor && callee.result.getSort() < Type.ARRAY)) {
      return Slots.from(result, callee.result);
    } else if (result instanceof BaseStream<?, ?> stream) {
      if (JdkUses.readsFile(callee)) {
        invocations.closeAtEnd(stream);
      }
      return invocations.flowOf(stream);
    } else if (callee.isConstructor
        || (MAKE_FRESH.contains(callee.name) && result.getClass().isArray())
        || (callee.name.equals("subList") && heap.isOwn(requireNonNull(operands[0])))
        || isFunction(callee.result)) {
      return heap.adopt(result);
    }
    for (Object operand : operands) {
      @SuppressWarnings("ReferenceEquality")
      boolean isItsStandIn =
          operand != null
              && !JdkUses.isValue(operand.getClass())
              && heap.current(operand) == result;
      if (isItsStandIn) {
        return operand;
      }
    }
    return result;
  }

  static boolean isFunction(Type type) {
    return type.getSort() == Type.OBJECT
        && (type.getInternalName().startsWith("java/util/function/")
            || type.getInternalName().equals("java/util/Comparator"));
  }

  /** A function of the JDK's own may hide one of the program's, unless the scout has made it. */
  private Object callback(Object function, Type type, Callee callee, @Nullable Object subject) {
    if (Unknown.is(function) || (Terrain.isJdk(function.getClass()) && !heap.isOwn(function))) {
      throw new Unknown.Skip();
    } else if (Terrain.isJdk(function.getClass())) {
      return function;
    }
    boolean isCompared = callee.call.owner.equals("java/util/Comparator");
    InvocationHandler handler =
        (proxy, method, arguments) -> {
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
          }
          Object result =
              invocations.apply(function, type, arguments == null ? new Object[0] : arguments);
          Class<?> returned = method.getReturnType();
          if (returned == void.class) {
            return null;
          } else if (Unknown.isReal(result) && (!isCompared || terrain.inertness.of(result))) {
            return result;
          } else if (subject != null && SWEEPS.contains(callee.name)) {
            heap.lose(subject);
            return Array.get(Array.newInstance(returned, 1), 0);
          }
          throw new Unknown.Skip();
        };
    return Proxy.newProxyInstance(
        JdkCalls.class.getClassLoader(), new Class<?>[] {terrain.type(type)}, handler);
  }

  private MethodHandle handleOf(Callee callee) throws ReflectiveOperationException {
    MethodHandle handle = callee.handle;
    if (handle == null) {
      // An enum's methods are called through its own class, which need not be public.
      Class<?> named = terrain.type(callee.call.owner);
      Class<?> owner =
          Terrain.isJdk(named)
              ? named
              : Enum.class.isAssignableFrom(named) ? Enum.class : Object.class;
      MethodType type = MethodType.fromMethodDescriptorString(callee.call.desc, null);
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      handle =
          callee.isConstructor
              ? lookup.findConstructor(owner, type)
              : callee.isStatic
                  ? lookup.findStatic(owner, callee.name, type)
                  : lookup.findVirtual(owner, callee.name, type);
      handle =
          handle
              .asFixedArity()
              .asType(handle.type().generic())
              .asSpreader(Object[].class, handle.type().parameterCount());
      callee.handle = handle;
    }
    return handle;
  }
}
