package dev.behest.client.scout;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.BaseStream;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A scout's copy of a stream. The program's own stream is never touched, which is what keeps its
 * order and laziness. The copy is sequential, and holds boxes, so that an element can be unknown.
 */
final class Flow implements Unknown.Model {
  /** A collector: the functions that it applies to each element, and how it was made. */
  record Collecting(
      List<Consumer<@Nullable Object>> steps, String factory, List<@Nullable Object> operands)
      implements Unknown.Model {
    static Collecting of(Callee factory, @Nullable Object[] operands, Invocations invocations) {
      List<Consumer<@Nullable Object>> steps = new ArrayList<>();
      for (int i = 0; i < operands.length; i++) {
        Object operand = operands[i];
        Type type = factory.operands[i];
        if (type.getClassName()
            .matches("java.util.function.(Predicate|(To(Int|Long|Double))?Function)")) {
          steps.add(element -> invocations.apply(operand, type, element));
        } else if (operand instanceof Collecting downstream && factory.name.endsWith("ingBy")) {
          steps.addAll(downstream.steps);
        }
      }
      return new Collecting(
          factory.name.equals("collectingAndThen") ? List.of() : steps,
          factory.name,
          Arrays.asList(operands));
    }
  }

  private static final Map<String, Class<?>> ELEMENTS =
      Map.of("[I", int.class, "[J", long.class, "[D", double.class);

  private final Invocations invocations;
  private final Inertness inertness;
  private final ShadowHeap heap;
  private final Trail trail;
  private Stream<@Nullable Object> elements;

  /** Whether an element has been unknown, so that what the stream adds up to is too. */
  private boolean isVague;

  @SuppressWarnings("unchecked")
  Flow(
      BaseStream<?, ?> source,
      Invocations invocations,
      Inertness inertness,
      ShadowHeap heap,
      Trail trail) {
    this.trail = trail;
    this.invocations = invocations;
    this.inertness = inertness;
    this.heap = heap;
    Stream<?> boxes =
        switch (source) {
          case IntStream numbers -> numbers.boxed();
          case LongStream numbers -> numbers.boxed();
          case DoubleStream numbers -> numbers.boxed();
          default -> (Stream<?>) source;
        };
    this.elements = (Stream<@Nullable Object>) boxes.sequential().peek(_ -> trail.step());
  }

  /** Applies one of a stream's methods. A stream is used once, so a stage changes this in place. */
  @Nullable Object call(Callee callee, @Nullable Object[] operands)
      throws ReflectiveOperationException {
    Object last = operands[operands.length - 1];
    Type lastType = callee.operands[operands.length - 1];
    Function<@Nullable Object, @Nullable Object> function =
        element -> note(invocations.apply(last, lastType, element));
    Predicate<@Nullable Object> surely = element -> Boolean.TRUE.equals(function.apply(element));
    Predicate<@Nullable Object> possibly =
        element -> !Boolean.FALSE.equals(function.apply(element));
    // Where it is unknown, an element is taken to do what makes the stream go on longest.
    switch (callee.name) {
      case "map", "mapToInt", "mapToLong", "mapToDouble", "mapToObj" ->
          elements = elements.map(function);
      case "flatMap", "flatMapToInt", "flatMapToLong", "flatMapToDouble" ->
          elements =
              elements.flatMap(
                  element ->
                      function.apply(element) instanceof Flow inner
                          ? inner.elements.map(this::note)
                          : vague());
      case "filter" -> elements = elements.filter(surely);
      case "takeWhile" -> elements = elements.takeWhile(possibly);
      case "dropWhile" -> elements = elements.dropWhile(possibly);
      case "peek" ->
          elements = elements.peek(element -> invocations.apply(last, lastType, element));
      case "limit" -> elements = last instanceof Long count ? elements.limit(count) : elements;
      case "skip" -> elements = elements.skip((Long) requireNonNull(Slots.toReal(last, lastType)));
      case "distinct" -> elements = comparable().distinct();
      case "sorted" ->
          elements = operands.length == 1 ? comparable().sorted() : sorted(last, lastType);
      case "asLongStream" -> convert(Type.LONG_TYPE);
      case "asDoubleStream" -> convert(Type.DOUBLE_TYPE);
      case "concat" ->
          elements =
              Stream.concat(elements, last instanceof Flow second ? second.elements : vague());
      case "boxed", "parallel", "sequential", "unordered", "onClose", "close" -> {}
      case "iterator", "spliterator", "isParallel", "gather", "mapMulti" -> {
        return Unknown.VALUE;
      }
      default -> {
        if (last instanceof Collecting collector) {
          collector.steps.forEach(step -> elements = elements.peek(step));
        }
        Object result = finish(callee, last, function, surely, possibly);
        trail.turn(this);
        return isVague ? Unknown.VALUE : result;
      }
    }
    return this;
  }

  private @Nullable Object finish(
      Callee callee,
      @Nullable Object last,
      Function<@Nullable Object, @Nullable Object> function,
      Predicate<@Nullable Object> surely,
      Predicate<@Nullable Object> possibly)
      throws ReflectiveOperationException {
    switch (callee.name) {
      case "forEach", "forEachOrdered" -> elements.map(function).forEach(_ -> {});
      case "findFirst", "findAny" -> {
        List<@Nullable Object> first = elements.limit(1).toList();
        return isVague || !callee.call.owner.endsWith("/Stream")
            ? Unknown.VALUE
            : first.stream().findFirst();
      }
      case "sum", "average", "min", "max" -> {
        return summarize(callee);
      }
      case "collect" -> {
        return collect(last);
      }
      case "anyMatch", "noneMatch" -> {
        return elements.anyMatch(surely) == callee.name.equals("anyMatch") ? 1 : 0;
      }
      case "allMatch" -> {
        return elements.allMatch(possibly) ? 1 : 0;
      }
      case "count" -> {
        return elements.count();
      }
      case "toList" -> {
        return known().toList();
      }
      case "toArray" -> {
        return toArray(callee, last);
      }
      default -> elements.forEach(_ -> {});
    }
    return Unknown.VALUE;
  }

  /** Runs through all the elements, but gives none from the first that is unknown. */
  private Stream<@Nullable Object> known() {
    return elements.filter(_ -> !isVague);
  }

  private Object summarize(Callee callee) throws ReflectiveOperationException {
    Stream<Number> numbers = known().filter(Number.class::isInstance).map(Number.class::cast);
    BaseStream<?, ?> stream =
        switch (callee.call.owner) {
          case "java/util/stream/IntStream" -> numbers.mapToInt(Number::intValue);
          case "java/util/stream/LongStream" -> numbers.mapToLong(Number::longValue);
          case "java/util/stream/DoubleStream" -> numbers.mapToDouble(Number::doubleValue);
          default -> null;
        };
    if (stream == null) {
      numbers.forEach(_ -> {});
      return Unknown.VALUE;
    }
    return Class.forName(callee.operands[0].getClassName()).getMethod(callee.name).invoke(stream);
  }

  private Object collect(@Nullable Object collector) {
    List<@Nullable Object> values = new ArrayList<>();
    known().forEachOrdered(values::add);
    if (collector instanceof Collecting made && made.factory.equals("toList")) {
      return heap.adopt(values);
    } else if (!(collector instanceof Collecting made)
        || !inertness.of(values)
        || !made.operands.stream().allMatch(String.class::isInstance)) {
      return Unknown.VALUE;
    } else if (made.factory.equals("joining") && made.operands.size() < 2) {
      return values.stream()
          .map(String::valueOf)
          .collect(
              Collectors.joining(
                  made.operands.isEmpty() ? "" : String.valueOf(made.operands.getFirst())));
    } else {
      return made.factory.equals("toSet")
          ? heap.adopt(values.stream().collect(Collectors.toSet()))
          : Unknown.VALUE;
    }
  }

  private Object toArray(Callee callee, @Nullable Object generator) {
    List<@Nullable Object> values = known().toList();
    Object array =
        callee.operands.length > 1
            ? invocations.apply(generator, callee.operands[1], values.size())
            : heap.adopt(
                Array.newInstance(
                    ELEMENTS.getOrDefault(callee.result.getDescriptor(), Object.class),
                    values.size()));
    if (array == null || !heap.isOwn(array)) {
      return Unknown.VALUE;
    }
    for (int i = 0; i < values.size(); i++) {
      Array.set(array, i, values.get(i));
    }
    return array;
  }

  private Stream<@Nullable Object> sorted(@Nullable Object comparator, Type type) {
    Comparator<@Nullable Object> order =
        (a, b) -> invocations.apply(comparator, type, a, b) instanceof Integer sign ? sign : skip();
    return elements.filter(element -> !Unknown.is(element)).sorted(order);
  }

  private Stream<@Nullable Object> comparable() {
    return elements.filter(
        element -> !Unknown.is(element) && (inertness.of(element) || skip() == 0));
  }

  private void convert(Type type) {
    elements =
        elements.map(element -> Unknown.is(element) ? Unknown.VALUE : Slots.to(element, type));
  }

  private @Nullable Object note(@Nullable Object value) {
    isVague |= !(Unknown.isReal(value) || value instanceof Flow);
    return value;
  }

  private Stream<@Nullable Object> vague() {
    isVague = true;
    return Stream.empty();
  }

  private static int skip() {
    throw new Unknown.Skip();
  }
}
