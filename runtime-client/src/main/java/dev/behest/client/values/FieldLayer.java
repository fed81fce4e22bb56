package dev.behest.client.values;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;

/** The fields of one of the job's classes, but for the transient ones. */
final class FieldLayer implements Layer {
  private final Field[] fields;

  FieldLayer(Class<?> type) {
    fields = instanceFields(type, false);
    AccessibleObject.setAccessible(fields, true);
  }

  /** Sorted, since reflection promises no order. */
  static Field[] instanceFields(Class<?> type, boolean transients) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()))
        .filter(field -> Modifier.isTransient(field.getModifiers()) == transients)
        .sorted(Comparator.comparing(Field::getName))
        .toArray(Field[]::new);
  }

  @Override
  public void write(Object value, Sink out, Types types) throws IllegalAccessException {
    for (Field field : fields) {
      out.field(field.getName(), field.get(value));
    }
  }

  @Override
  public void read(Object target, Source in) throws IllegalAccessException {
    for (Field field : fields) {
      Object child = in.child();
      // An update keeps the caller's own string.
      if (!(child instanceof String && child.equals(field.get(target)))) {
        field.set(target, child);
      }
    }
  }

  @Override
  public boolean onlyAssigns() {
    return true;
  }

  @Override
  public boolean canUpdate() {
    return true;
  }
}
