package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.hook.Access;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A write that is held back until all before it in program order has succeeded. */
final class Write extends Pending {
  final Access access;
  final Object target;

  /** The index, also of an added element, or the map's key. */
  final @Nullable Object key;

  final Pending value;

  Write(Access access, Object target, @Nullable Object key, Pending value) {
    this.access = access;
    this.target = target;
    this.key = key;
    this.value = value;
  }

  @Override
  @SuppressWarnings("unchecked") // The program's own call was erased to the same.
  void settle() {
    Object real = value.await();
    switch (access) {
      case STORE -> Array.set(target, (Integer) requireNonNull(key), real);
      case ADD -> ((List<@Nullable Object>) target).add(real);
      case SET -> ((List<@Nullable Object>) target).set((Integer) requireNonNull(key), real);
      case PUT -> ((Map<@Nullable Object, @Nullable Object>) target).put(key, real);
      case PRINT -> ((PrintStream) target).print(real);
      case PRINT_LINE -> ((PrintStream) target).println(real);
      default -> throw new IllegalStateException(access + " is not a write");
    }
  }

  @Override
  public @Nullable Object await() {
    return value.await();
  }

  @Override
  public @Nullable Object current() {
    return value.current();
  }

  @Override
  public boolean isBound() {
    return value.isBound();
  }

  @Override
  Class<?> type() {
    return value.type();
  }

  @Override
  Output output() {
    return value.output();
  }
}
