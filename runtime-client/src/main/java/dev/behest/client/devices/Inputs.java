package dev.behest.client.devices;

import dev.behest.hook.Reduction;
import java.lang.reflect.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one run of a kernel is given. The lists go with those of its {@code Kernel}.
 *
 * @param n the iterations or rows. Neither this nor {@code columns} is negative.
 */
record Inputs(
    int n,
    int columns,
    Reduction reduction,
    List<Value> captures,
    List<Value> statics,
    List<Field> fields) {
  /** A value with the type of its variable, which tells a primitive from its box. */
  record Value(Class<?> type, @Nullable Object content) {}
}
