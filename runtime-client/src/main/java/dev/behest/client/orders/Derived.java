package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.client.files.Tree;
import dev.behest.client.scout.Arithmetic;
import dev.behest.hook.Boxes;
import org.jspecify.annotations.Nullable;

/** An output that is bound as soon as another is, and fails with it. */
abstract sealed class Derived extends Output {
  private final Pending source;

  private Derived(Pending source) {
    this.source = source;
  }

  abstract @Nullable Object derive(@Nullable Object frozen);

  final Derived follow() {
    source
        .output()
        .listen(
            new Listener() {
              @Override
              @Nullable Listener bound(@Nullable Object binding) {
                lineage = source.output().lineage;
                try {
                  return set(binding instanceof Failure ? binding : derive(binding));
                } catch (RuntimeException e) {
                  return set(Failure.of(e));
                }
              }
            });
    return this;
  }

  @Override
  final Attempt attempt() {
    return source.output().attempt();
  }

  @Override
  final @Nullable Output blocker() {
    return source.output().isBound() ? null : source.output();
  }

  @Override
  final Pending source() {
    return source;
  }

  /** A primitive converted to another primitive type. */
  static final class Converted extends Derived {
    private final Class<?> type;

    Converted(Pending source, Class<?> type) {
      super(source);
      this.type = type;
    }

    @Override
    Class<?> type() {
      return type;
    }

    @Override
    Object derive(@Nullable Object frozen) {
      return Arithmetic.convert(Boxes.requireFilled(Encoded.thaw(frozen, job())), type);
    }
  }

  /**
   * What an order left at one of its {@code @Out} paths, or what was there if it left that alone.
   */
  static final class Overwritten extends Derived {
    private final Encoded before;

    Overwritten(Out written, Encoded before) {
      super(written);
      this.before = before;
    }

    @Override
    Class<?> type() {
      return Object.class;
    }

    @Override
    Object derive(@Nullable Object frozen) {
      Encoded written = (Encoded) requireNonNull(frozen);
      return written.sizeWithFiles() == 0
              && written.trees(job()).getFirst().use() == Tree.Use.UNTOUCHED
          ? before
          : written;
    }
  }

  /** What an order left in one of its {@code @Out} boxes. */
  static final class Out extends Derived {
    final LocalOrder order;

    /** Its index among the order's outputs, of which the result is the first. */
    final int index;

    Out(LocalOrder order, int index) {
      super(order);
      this.order = order;
      this.index = index;
      this.inBox = true;
    }

    @Override
    Class<?> type() {
      return Object.class;
    }

    @Override
    @Nullable Object derive(@Nullable Object result) {
      return order.otherOutputs.get(index - 1);
    }
  }
}
