package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** A {@link SplittableRandom}, in a JVM that lets its two numbers be read. */
final class SplittableForm implements Form {
  private final Field seed;
  private final Field gamma;
  private final Constructor<SplittableRandom> constructor;

  SplittableForm() {
    try {
      seed = SplittableRandom.class.getDeclaredField("seed");
      gamma = SplittableRandom.class.getDeclaredField("gamma");
      constructor = SplittableRandom.class.getDeclaredConstructor(long.class, long.class);
    } catch (ReflectiveOperationException e) {
      throw Refusal.of(e);
    }
    AccessibleObject.setAccessible(new AccessibleObject[] {seed, gamma, constructor}, true);
  }

  static boolean covers(Class<?> type) {
    return type == SplittableRandom.class && Types.isOpen(type);
  }

  SplittableRandom copyOf(SplittableRandom original) throws ReflectiveOperationException {
    return constructor.newInstance(seed.getLong(original), gamma.getLong(original));
  }

  @Override
  public Making making() {
    return Making.ASSIGNED;
  }

  @Override
  public void write(Object value, Sink out, Types types) throws IllegalAccessException {
    out.writeLong(seed.getLong(value));
    out.writeLong(gamma.getLong(value));
  }

  @Override
  public Object allocate(Source in) throws ReflectiveOperationException {
    return constructor.newInstance(in.readLong(), in.readLong());
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) throws IllegalAccessException {
    // Gamma is fixed for a generator's life.
    seed.setLong(allocated, in.readLong());
    return requireNonNull(allocated);
  }
}
