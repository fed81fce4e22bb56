package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Spliterator;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BiConsumer;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.BaseStream;
import java.util.stream.Collector;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Folds a parallel stream on one thread, in order, but split and combined just as the JDK would.
 * Its calls can then claim guesses, and a floating-point sum still has plain {@code java}'s bits.
 */
@SuppressWarnings("unchecked") // The operands are the program's, of a call that was erased alike.
final class SplitStream implements InvocationHandler {
  private interface Leaf {
    @Nullable Object fold(BaseStream<?, ?> part) throws ReflectiveOperationException;
  }

  private interface Combiner {
    @Nullable Object combine(@Nullable Object left, @Nullable Object right);
  }

  /** The JDK aims at this many parts for each thread of its pool. */
  private static final int PARTS_A_THREAD = 4;

  private final BaseStream<?, ?> stream;

  private SplitStream(BaseStream<?, ?> stream) {
    this.stream = stream;
  }

  /** Returns a stream that takes one call: a reduce, a collect, or a sum of doubles. */
  static BaseStream<?, ?> of(BaseStream<?, ?> parallel) {
    Class<?> type =
        switch (parallel) {
          case IntStream _ -> IntStream.class;
          case LongStream _ -> LongStream.class;
          case DoubleStream _ -> DoubleStream.class;
          default -> Stream.class;
        };
    return (BaseStream<?, ?>)
        Proxy.newProxyInstance(
            SplitStream.class.getClassLoader(), new Class<?>[] {type}, new SplitStream(parallel));
  }

  @Override
  public @Nullable Object invoke(
      Object proxy, Method terminal, @Nullable Object @Nullable [] operands) throws Throwable {
    try {
      if (operands == null) {
        return summarize(terminal.getName());
      }
      Object last = requireNonNull(operands[operands.length - 1]);
      if (terminal.getParameterTypes()[0] == Collector.class) {
        return collect((Collector<Object, @Nullable Object, @Nullable Object>) last);
      }
      return fold(part -> terminal.invoke(part, operands), combinerOf(terminal, last));
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  private Object summarize(String name) throws ReflectiveOperationException {
    BiConsumer<DoubleSummaryStatistics, DoubleSummaryStatistics> combine =
        DoubleSummaryStatistics::combine;
    DoubleSummaryStatistics all =
        (DoubleSummaryStatistics)
            requireNonNull(
                fold(part -> ((DoubleStream) part).summaryStatistics(), intoLeft(combine)));
    return switch (name) {
      case "sum" -> all.getSum();
      case "average" ->
          all.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(all.getAverage());
      default -> all;
    };
  }

  private @Nullable Object collect(Collector<Object, @Nullable Object, @Nullable Object> collector)
      throws ReflectiveOperationException {
    Collector<Object, @Nullable Object, @Nullable Object> unfinished =
        Collector.of(collector.supplier(), collector.accumulator(), collector.combiner());
    Object all =
        fold(part -> ((Stream<Object>) part).collect(unfinished), collector.combiner()::apply);
    return collector.characteristics().contains(Collector.Characteristics.IDENTITY_FINISH)
        ? all
        : collector.finisher().apply(all);
  }

  private Combiner combinerOf(Method terminal, Object function) {
    if (terminal.getName().equals("collect")) {
      return intoLeft((BiConsumer<?, ?>) function);
    } else if (terminal.getParameterCount() > 1) {
      return (left, right) -> apply(function, left, right);
    }
    // With no identity, a part may have no result.
    return (left, right) -> {
      Object a = contentOf(left);
      Object b = contentOf(right);
      if (a == null || b == null) {
        return a == null ? right : left;
      }
      Object both = requireNonNull(apply(function, a, b));
      return switch (stream) {
        case IntStream _ -> OptionalInt.of((Integer) both);
        case LongStream _ -> OptionalLong.of((Long) both);
        case DoubleStream _ -> OptionalDouble.of((Double) both);
        default -> Optional.of(both);
      };
    };
  }

  private @Nullable Object apply(Object operator, @Nullable Object a, @Nullable Object b) {
    if (stream instanceof Stream || !(a instanceof Number x && b instanceof Number y)) {
      return ((BinaryOperator<@Nullable Object>) operator).apply(a, b);
    }
    return switch (stream) {
      case IntStream _ -> ((IntBinaryOperator) operator).applyAsInt(x.intValue(), y.intValue());
      case LongStream _ ->
          ((LongBinaryOperator) operator).applyAsLong(x.longValue(), y.longValue());
      default -> ((DoubleBinaryOperator) operator).applyAsDouble(x.doubleValue(), y.doubleValue());
    };
  }

  private static @Nullable Object contentOf(@Nullable Object optional) {
    return switch (requireNonNull(optional)) {
      case OptionalInt one -> one.isPresent() ? one.getAsInt() : null;
      case OptionalLong one -> one.isPresent() ? one.getAsLong() : null;
      case OptionalDouble one -> one.isPresent() ? one.getAsDouble() : null;
      default -> ((Optional<?>) optional).orElse(null);
    };
  }

  private static Combiner intoLeft(BiConsumer<?, ?> combine) {
    return (left, right) -> {
      ((BiConsumer<@Nullable Object, @Nullable Object>) combine).accept(left, right);
      return left;
    };
  }

  private @Nullable Object fold(Leaf leaf, Combiner combiner) throws ReflectiveOperationException {
    Spliterator<?> all = stream.spliterator();
    long parts = (long) PARTS_A_THREAD * ForkJoinPool.getCommonPoolParallelism();
    return fold(all, Math.max(1, all.estimateSize() / parts), leaf, combiner);
  }

  private @Nullable Object fold(Spliterator<?> rest, long leafSize, Leaf leaf, Combiner combiner)
      throws ReflectiveOperationException {
    // A source of unknown size splits into a long chain, so the right side is not a recursion.
    List<@Nullable Object> lefts = new ArrayList<>();
    while (rest.estimateSize() > leafSize) {
      Spliterator<?> left = rest.trySplit();
      if (left == null) {
        break;
      }
      lefts.add(fold(left, leafSize, leaf, combiner));
    }
    Object result =
        leaf.fold(
            switch (stream) {
              case IntStream _ -> StreamSupport.intStream((Spliterator.OfInt) rest, false);
              case LongStream _ -> StreamSupport.longStream((Spliterator.OfLong) rest, false);
              case DoubleStream _ -> StreamSupport.doubleStream((Spliterator.OfDouble) rest, false);
              default -> StreamSupport.stream(rest, false);
            });
    for (Object left : lefts.reversed()) {
      result = combiner.combine(left, result);
    }
    return result;
  }
}
