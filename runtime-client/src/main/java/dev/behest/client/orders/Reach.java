package dev.behest.client.orders;

import dev.behest.client.values.Codec;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A short walk from an object, through arrays and the fields of the job's own classes. */
final class Reach {
  /** Past this many references a walk could cost more than the wait that it saves. */
  private static final int BUDGET = 4096;

  private static final ClassValue<@Nullable List<Field>> REFERENCE_FIELDS =
      new ClassValue<>() {
        @Override
        protected @Nullable List<Field> computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers()) && !field.getType().isPrimitive()) {
                if (owner.getModule().isNamed() || owner.getPackageName().equals("dev.behest")) {
                  return null;
                }
                field.setAccessible(true);
                fields.add(field);
              }
            }
          }
          return fields;
        }
      };

  private Reach() {}

  /** False also if the walk meets an object that it cannot look into, or is too long. */
  static boolean isSurelyClean(Object start, Predicate<Object> isClean) {
    Deque<Object> todo = new ArrayDeque<>(List.of(start));
    for (int budget = BUDGET; !todo.isEmpty(); ) {
      Object next = todo.pop();
      @Nullable Object[] references = isClean.test(next) ? referencesOf(next) : null;
      budget -= references == null ? 0 : references.length;
      if (references == null || budget < 0) {
        return false;
      }
      for (Object reference : references) {
        if (reference != null && !Codec.isImmutable(reference)) {
          todo.push(reference);
        }
      }
    }
    return true;
  }

  /** Reads a field, named as class, dot and field, of a class whose initializer has begun. */
  static @Nullable Object staticValue(String name, ClassLoader loader) {
    int dot = name.lastIndexOf('.');
    try {
      Field field =
          Class.forName(name.substring(0, dot).replace('/', '.'), false, loader)
              .getDeclaredField(name.substring(dot + 1));
      field.setAccessible(true);
      return field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static @Nullable Object @Nullable [] referencesOf(Object holder) {
    if (holder instanceof Object[] array) {
      return array;
    }
    List<Field> fields = REFERENCE_FIELDS.get(holder.getClass());
    if (fields == null) {
      return null;
    }
    @Nullable Object[] references = new Object[fields.size()];
    try {
      for (int i = 0; i < references.length; i++) {
        references[i] = fields.get(i).get(holder);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError("The field was made accessible", e);
    }
    return references;
  }
}
