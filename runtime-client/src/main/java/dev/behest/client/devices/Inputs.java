package dev.behest.client.devices;

import dev.behest.hook.Reduction;
import java.lang.reflect.Field;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a kernel is given. The lists go with those of its {@code Kernel}.
 *
 * @param n the iterations or rows. Neither this nor {@code columns} is negative.
 * @param first the iterations below this have been run
 * @param isConstant tells the arrays that nothing will ever change
 */
record Inputs(
    int n,
    int columns,
    long first,
    Reduction reduction,
    List<Value> captures,
    List<Value> statics,
    List<Field> fields,
    Predicate<Object> isConstant) {
  /** A value with the type of its variable, which tells a primitive from its box. */
  record Value(Class<?> type, @Nullable Object content) {
    /** Null for a primitive too. */
    @Nullable Object target() {
      return type.isPrimitive() ? null : content;
    }
  }
}
