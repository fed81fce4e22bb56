package dev.behest.client.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.RecordComponent;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A record. The JVM lets nothing but its constructor set its fields, and that constructor may do
 * more than assign, so the result is checked.
 */
final class RecordForm implements Form {
  private final Field[] fields;
  private final Constructor<?> constructor;

  RecordForm(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    fields = new Field[components.length];
    Class<?>[] parameters = new Class<?>[components.length];
    try {
      for (int i = 0; i < fields.length; i++) {
        // Not the accessor, which may be overridden to return something else.
        fields[i] = type.getDeclaredField(components[i].getName());
        fields[i].setAccessible(true);
        parameters[i] = components[i].getType();
      }
      constructor = type.getDeclaredConstructor(parameters);
      constructor.setAccessible(true);
    } catch (ReflectiveOperationException | InaccessibleObjectException e) {
      throw Refusal.of(e);
    }
  }

  @Override
  public Making making() {
    return Making.BUILT;
  }

  @Override
  public void write(Object value, Sink out, Types types) throws IllegalAccessException {
    for (Field field : fields) {
      out.field(field.getName(), field.get(value));
    }
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) throws ReflectiveOperationException {
    @Nullable Object[] given = in.remainingChildren();
    Object record = constructor.newInstance(given);
    for (int i = 0; i < fields.length; i++) {
      Object kept = fields[i].get(record);
      if (!isSame(given[i], kept)
          && !(Objects.deepEquals(given[i], kept) && adoptCopy(in.node(i), kept))) {
        throw new Refusal(
            "its constructor changes or unshares '%s' when it is run again on a copy. Do that in a static factory method."
                .formatted(fields[i].getName()));
      }
    }
    return record;
  }

  @SuppressWarnings("ReferenceEquality")
  private static boolean isSame(@Nullable Object given, @Nullable Object kept) {
    return given == kept || (Codec.isImmutable(given) && Objects.equals(given, kept));
  }

  /** Lets a defensive copy take the place of what it was made from, if nothing else holds that. */
  private static boolean adoptCopy(@Nullable Node node, @Nullable Object copy) {
    if (node == null || node.holders > 1 || !node.done) {
      return false;
    }
    if (node.value instanceof Object[] originals && copy instanceof Object[] copies) {
      for (int i = 0; i < copies.length; i++) {
        Node element = node.children[i] instanceof Node child ? child : null;
        if (!isSame(originals[i], copies[i]) && !adoptCopy(element, copies[i])) {
          return false;
        }
      }
    }
    node.value = copy;
    return true;
  }
}
