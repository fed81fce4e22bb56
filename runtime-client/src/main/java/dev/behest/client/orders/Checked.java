package dev.behest.client.orders;

import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;

/**
 * An unready value after a cast or an unboxing. The value is the same, so another order can take it
 * straight from its output; the check that could throw takes its turn in program order.
 */
final class Checked extends Pending {
  private final Pending source;
  private final Class<?> type;

  Checked(Pending source, Class<?> type) {
    this.source = source;
    this.type = type;
  }

  static Class<?> boxed(Class<?> type) {
    return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
  }

  static Class<?> unboxed(Class<?> type) {
    return MethodType.methodType(type).unwrap().returnType();
  }

  @Override
  public @Nullable Object await() {
    Object value = source.await();
    if (value == null && type.isPrimitive()) {
      throw new NullPointerException("Cannot unbox a result that is null as " + type);
    }
    return boxed(type).cast(value);
  }

  @Override
  public @Nullable Object current() {
    Object value = source.current();
    return value instanceof Pending ? this : value;
  }

  @Override
  public boolean isBound() {
    return source.isBound();
  }

  @Override
  Class<?> type() {
    return type;
  }

  @Override
  Output output() {
    return source.output();
  }

  @Override
  Pending source() {
    return source;
  }

  @Override
  void settle() {
    await();
  }
}
