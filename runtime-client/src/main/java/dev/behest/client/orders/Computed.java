package dev.behest.client.orders;

import dev.behest.client.recording.Lineage;
import dev.behest.client.scout.Arithmetic;
import dev.behest.hook.Boxes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Arithmetic on unready values, done by whichever thread binds the last of them. An accumulation is
 * a chain of these, so it is folded in program order whatever order its terms arrive in.
 */
final class Computed extends Output {
  private final Attempt attempt;
  private final Object operation;
  private final Class<?> type;
  private final AtomicInteger missing = new AtomicInteger();

  /**
   * Boxes and {@link Pending} values. Dropped once used, so that a chain does not keep its past.
   */
  private volatile List<Object> operands;

  Computed(
      Attempt attempt, Object operation, Object first, @Nullable Object second, Class<?> type) {
    this.attempt = attempt;
    this.operation = operation;
    this.type = type;
    this.operands = second == null ? List.of(first) : List.of(first, second);
  }

  /** At least one operand is {@link Pending}. */
  void follow() {
    List<Output> sources = new ArrayList<>(2);
    for (Object operand : operands) {
      if (operand instanceof Pending pending) {
        sources.add(pending.output());
      }
    }
    missing.set(sources.size());
    for (Output source : sources) {
      source.listen(
          new Listener() {
            @Override
            @Nullable Listener bound(@Nullable Object binding) {
              return missing.decrementAndGet() == 0 ? set(evaluate()) : null;
            }
          });
    }
  }

  private Object evaluate() {
    try {
      List<@Nullable Object> values = new ArrayList<>(2);
      for (Object operand : operands) {
        Object frozen = Pending.bindingOf(operand);
        if (operand instanceof Pending pending) {
          lineage = Lineage.join(lineage, pending.output().lineage);
        }
        if (frozen instanceof Failure failure) {
          return failure;
        }
        values.add(Boxes.requireFilled(Encoded.thaw(frozen, job())));
      }
      return Arithmetic.apply(operation, values);
    } catch (Throwable thrown) {
      return Failure.of(thrown);
    } finally {
      operands = List.of();
    }
  }

  @Override
  Attempt attempt() {
    return attempt;
  }

  @Override
  @Nullable Output blocker() {
    for (Object operand : operands) {
      if (operand instanceof Pending pending && !pending.isBound()) {
        return pending.output();
      }
    }
    return null;
  }

  @Override
  Class<?> type() {
    return type;
  }
}
