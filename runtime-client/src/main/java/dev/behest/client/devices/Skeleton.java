package dev.behest.client.devices;

import dev.behest.codegen.kernel.Kernel;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A kernel's statics, objects and arrays of references, in slots as {@link Kernel} says. The slots
 * go to the device as one more array of primitives.
 */
final class Skeleton {
  private final List<Field> fields;
  private final List<Inputs.Value> statics;
  private final IdentityHashMap<Object, Integer> firstSlots = new IdentityHashMap<>(4);
  private final long[] slots;
  private final ToLongFunction<Object> offsets;
  private long[] asSent = {};

  /** {@code offsets} tells where an array of primitives is on the heap. */
  Skeleton(Inputs inputs, List<Object> reached, ToLongFunction<Object> offsets) {
    this.fields = inputs.fields();
    this.statics = inputs.statics();
    this.offsets = offsets;
    int end = statics.size();
    for (Object object : reached) {
      if (!ArrayBytes.isFlat(object)) {
        end += object instanceof Object[] ? 1 : 0;
        firstSlots.put(object, end);
        // Even an empty one takes a slot, to be told from the next.
        int size = Math.max(1, object instanceof Object[] array ? array.length : fields.size());
        end = Math.addExact(end, size);
      }
    }
    slots = new long[end];
  }

  long[] slots() {
    return slots;
  }

  /** To be called once the slots and all arrays have their places. */
  void fill(boolean mayChange) {
    for (int i = 0; i < statics.size(); i++) {
      slots[i] = wordOf(statics.get(i).type(), statics.get(i).content());
    }
    firstSlots.forEach(this::fill);
    asSent = mayChange ? slots.clone() : slots;
  }

  private void fill(Object object, int first) {
    if (object instanceof Object[] array) {
      long shortest = Integer.MAX_VALUE;
      for (int i = 0; i < array.length; i++) {
        slots[first + i] = wordOf(Object.class, array[i]);
        shortest = Math.min(shortest, slots[first + i] >>> Integer.SIZE);
      }
      slots[first - 1] = shortest;
    }
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      if (field.getDeclaringClass().isInstance(object)) {
        slots[first + i] = wordOf(field.getType(), Links.read(field, object));
      }
    }
  }

  long wordOf(Class<?> type, @Nullable Object value) {
    if (value == null) {
      return 0;
    } else if (type.isPrimitive()) {
      return Words.of(value);
    }
    Integer first = firstSlots.get(value);
    long slot =
        first == null
            ? offsets.applyAsLong(value) / Long.BYTES
            : offsets.applyAsLong(slots) / Long.BYTES + first;
    long length = value.getClass().isArray() ? Array.getLength(value) : 0;
    return (length << Integer.SIZE) | slot;
  }

  /** Returns what was sent in the heap's slot of this number. */
  long slotAt(long number) {
    return slots[(int) (number - offsets.applyAsLong(slots) / Long.BYTES)];
  }

  /** Sets the fields whose slots have come back changed. */
  void update() {
    firstSlots.forEach(
        (object, first) -> {
          for (int i = 0; i < fields.size() && !(object instanceof Object[]); i++) {
            if (slots[first + i] != asSent[first + i]) {
              set(fields.get(i), object, slots[first + i]);
            }
          }
        });
  }

  private static void set(Field field, Object object, long word) {
    try {
      field.set(object, Words.toValue(field.getType(), word));
    } catch (IllegalAccessException e) {
      throw new LinkageError("Only a constructor can set " + field, e);
    }
  }
}
