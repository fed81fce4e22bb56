package dev.behest.client.scout;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;

import dev.behest.client.values.Blanks;
import dev.behest.codegen.ahead.Pipelines;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.weave.Conversions;
import dev.behest.hook.Lambdas;
import dev.behest.hook.Procedure.Mode;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Decides what a scout does at each call: report an order, interpret, call the JDK, or skip. */
final class Invocations {
  private static final MethodInsnNode ITERATOR =
      named("java/lang/Iterable", "iterator", "()Ljava/util/Iterator;");
  private static final MethodInsnNode HAS_NEXT = named("java/util/Iterator", "hasNext", "()Z");
  private static final MethodInsnNode NEXT =
      named("java/util/Iterator", "next", "()Ljava/lang/Object;");

  /** The one abstract method of each of the JDK's functional interfaces. */
  private static final ClassValue<MethodInsnNode> FUNCTIONS =
      new ClassValue<>() {
        @Override
        protected MethodInsnNode computeValue(Class<?> type) {
          Method method =
              Arrays.stream(type.getMethods())
                  .filter(
                      it ->
                          Modifier.isAbstract(it.getModifiers()) && !it.getName().equals("equals"))
                  .findFirst()
                  .orElseThrow();
          return named(
              Type.getInternalName(type), method.getName(), Type.getMethodDescriptor(method));
        }
      };

  private final Terrain terrain;
  private final ShadowHeap heap;
  private final Trail trail;
  private final Interpreter interpreter;
  private final JdkCalls jdk;

  Invocations(Terrain terrain, ShadowHeap heap, Trail trail, Interpreter interpreter) {
    this.terrain = terrain;
    this.heap = heap;
    this.trail = trail;
    this.interpreter = interpreter;
    this.jdk = new JdkCalls(terrain, heap, this);
  }

  private static MethodInsnNode named(String owner, String name, String descriptor) {
    return new MethodInsnNode(INVOKEINTERFACE, owner, name, descriptor, true);
  }

  /** Operands and result are as slots hold them. A constructor returns the object that it made. */
  @Nullable Object invoke(Callee callee, @Nullable Object... operands) throws Throwable {
    if (callee.ordered != null) {
      return order(callee, operands);
    }
    Object first = operands.length == 0 ? null : operands[0];
    if (first instanceof Planner.Promise && Conversions.targetOf(callee.call) != null) {
      return first;
    } else if (callee.isVirtual() && Unknown.is(requireNonNull(first))) {
      return Unknown.VALUE;
    } else if (first instanceof Flow flow && (callee.isVirtual() || callee.name.equals("concat"))) {
      return flow.call(callee, operands);
    }
    Closure closure = callee.isVirtual() ? closureOf(first) : null;
    if (closure != null) {
      return callee.name.equals(closure.interfaceMethod)
          ? callLambda(closure, callee, operands)
          : Unknown.VALUE;
    }
    Routine routine = terrain.target(callee, first);
    if (routine != null) {
      return first instanceof Unknown.Unbuilt
          ? buildRecord(routine, callee, operands)
          : callee.isStatic && !terrain.isReady(routine.owner)
              ? Unknown.VALUE
              : interpret(routine, callee, operands);
    } else if (callee.call.owner.equals(Pipelines.ORDERS) && !callee.name.equals("map")) {
      return Unknown.VALUE;
    } else if (callee.call.owner.equals(Pipelines.ORDERS)
        || (callee.name.equals("forEach") && first instanceof Iterable)) {
      visitEach(first, operands[1], callee.operands[1]);
      return Unknown.VALUE;
    } else if (callee.isConstructor && !(first instanceof Unknown.Unbuilt)) {
      // Only Object is above a class that a scout can make.
      return first;
    } else if (callee.call.owner.equals("java/util/stream/Collectors")) {
      return Flow.Collecting.of(callee, operands, this);
    } else if (Instructions.readsClock(callee.call)) {
      trail.readClock();
      return Unknown.VALUE;
    }
    return jdk.call(callee, operands);
  }

  private @Nullable Object interpret(Routine routine, Callee callee, @Nullable Object[] operands)
      throws Throwable {
    if (callee.isConstructor && Unknown.is(operands[0])) {
      return Unknown.VALUE;
    }
    Object result = interpreter.call(routine, callee.operands, operands);
    return callee.isConstructor ? operands[0] : result;
  }

  /** Calls a function of one of the JDK's types. Arguments and result are boxes. */
  @Nullable Object apply(@Nullable Object function, Type type, @Nullable Object... arguments) {
    Callee callee = terrain.callee(FUNCTIONS.get(terrain.type(type)));
    @Nullable Object[] operands = new Object[1 + arguments.length];
    operands[0] = function;
    for (int i = 1; i < operands.length; i++) {
      operands[i] = Slots.from(arguments[i - 1], callee.operands[i]);
    }
    try {
      trail.step();
      Object result = invoke(callee, operands);
      return callee.result.getSort() == Type.VOID ? null : Slots.to(result, callee.result);
    } catch (Unknown.Skip skip) {
      return Unknown.VALUE;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new Unknown.Stop();
    }
  }

  Flow flowOf(BaseStream<?, ?> source) {
    return new Flow(source, this, terrain.inertness, heap, trail);
  }

  void closeAtEnd(BaseStream<?, ?> file) {
    trail.closeAtEnd(file);
  }

  private @Nullable Object order(Callee callee, @Nullable Object[] operands) {
    var procedure = requireNonNull(callee.ordered).procedure();
    @Nullable Object[] arguments = new Object[operands.length];
    boolean known = callee.isStatic || operands[0] != null;
    for (int i = 0; i < operands.length; i++) {
      arguments[i] = Slots.to(operands[i], callee.operands[i]);
      known &=
          Unknown.isReal(operands[i])
              || operands[i] instanceof Closure
              || operands[i] instanceof Planner.Promise;
    }
    Object result = trail.meet(procedure, known ? arguments : null, heap);
    List<Mode> modes = procedure.modes();
    for (int i = 0; i < operands.length; i++) {
      Object changed = operands[i];
      if (modes.get(i) != Mode.IN && changed != null && Unknown.isReal(changed)) {
        heap.lose(changed);
      }
    }
    return result;
  }

  private @Nullable Object callLambda(Closure closure, Callee callee, @Nullable Object[] operands)
      throws Throwable {
    Callee body = terrain.callee(closure.body);
    @Nullable Object[] passed = new Object[body.operands.length];
    int next = 0;
    if (body.isConstructor) {
      passed[next++] = allocate(terrain.type(body.call.owner));
    }
    for (Object capture : closure.captures) {
      passed[next++] = capture;
    }
    for (int i = 1; i < operands.length; i++, next++) {
      passed[next] = adapt(operands[i], callee.operands[i], body.operands[next]);
    }
    Object result = invoke(body, passed);
    if (callee.result.getSort() == Type.VOID || body.isConstructor) {
      return result;
    }
    return adapt(result, body.result, callee.result);
  }

  /** Boxes, unboxes or widens, as a lambda's class does. */
  private static @Nullable Object adapt(@Nullable Object value, Type from, Type to) {
    boolean widens = from.getSort() < Type.ARRAY && to.getSort() < Type.ARRAY && !from.equals(to);
    if (Unknown.is(value)) {
      return widens ? Unknown.VALUE : value;
    }
    return Slots.from(Slots.to(Slots.to(value, from), to), to);
  }

  /** What {@code new} leaves on the stack. */
  Object allocate(Class<?> type) throws ReflectiveOperationException {
    if (Terrain.isJdk(type) || type.isRecord()) {
      return new Unknown.Unbuilt();
    }
    return Blanks.canMake(type) && terrain.isReady(type)
        ? heap.adopt(Blanks.of(type))
        : Unknown.VALUE;
  }

  /** The JVM lets nothing but its real constructor fill a record in. */
  private Object buildRecord(Routine routine, Callee callee, @Nullable Object[] operands)
      throws ReflectiveOperationException {
    if (!terrain.onlyConstructs(routine)) {
      return Unknown.VALUE;
    }
    Class<?>[] types = new Class<?>[operands.length - 1];
    @Nullable Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = terrain.type(callee.operands[i + 1]);
      arguments[i] = Slots.toReal(operands[i + 1], callee.operands[i + 1]);
    }
    Constructor<?> constructor = routine.owner.getDeclaredConstructor(types);
    constructor.setAccessible(true);
    return heap.adopt(constructor.newInstance(arguments));
  }

  private void visitEach(@Nullable Object items, @Nullable Object function, Type type)
      throws Throwable {
    if (items instanceof Object[] array) {
      for (int i = 0; i < array.length; i++) {
        apply(function, type, heap.element(array, i));
      }
    } else {
      Object iterator = invoke(terrain.callee(ITERATOR), items);
      while (invoke(terrain.callee(HAS_NEXT), iterator) instanceof Integer more && more != 0) {
        apply(function, type, invoke(terrain.callee(NEXT), iterator));
      }
    }
    trail.turn(ITERATOR);
  }

  private static @Nullable Closure closureOf(@Nullable Object value) {
    if (value == null || value instanceof Closure) {
      return (Closure) value;
    }
    Lambdas.Site site = value.getClass().isHidden() ? Lambdas.siteOf(value.getClass()) : null;
    return site == null ? null : new Closure(value, site);
  }
}
