package dev.behest.client.devices;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.util.Objects.requireNonNull;

import dev.behest.client.devices.Inputs.Value;
import dev.behest.codegen.kernel.Kernel;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a kernel can reach through fields and arrays of references, laid out as {@link Kernel}
 * says. What it may write comes first, so that only the start has to come back.
 */
final class HeapImage {
  private static final int SLOT = Long.BYTES;

  /** A reference has half a slot for its target. */
  private static final long MOST_BYTES = (long) SLOT << Integer.SIZE;

  private final List<Field> fields;
  private final IdentityHashMap<Object, Long> offsets = new IdentityHashMap<>();
  private final List<Object> objects = new ArrayList<>();
  private final int writableObjects;
  private final long writableBytes;
  private final MemorySegment bytes;
  private long end;

  HeapImage(Inputs inputs, Set<Integer> written, Arena arena) {
    fields = inputs.fields();
    end = SLOT * (1L + inputs.statics().size());
    // An array that is only captured gets a buffer of its own, but may be reached this way too.
    List<Value> roots = new ArrayList<>(inputs.statics());
    List<Value> writable = new ArrayList<>(written.contains(Kernel.STATICS) ? roots : List.of());
    List<Value> flat = new ArrayList<>();
    for (int i = 0; i < inputs.captures().size(); i++) {
      Value capture = inputs.captures().get(i);
      boolean isFlat = ArrayBytes.isFlat(capture.content());
      if (!isFlat) {
        roots.add(capture);
      }
      if (written.contains(i)) {
        (isFlat ? flat : writable).add(capture);
      }
    }
    Reach reached = new Reach(roots, fields);
    flat.stream().filter(array -> reached.contains(array.content())).forEach(writable::add);
    new Reach(writable, fields).inOrder().forEach(this::place);
    writableObjects = objects.size();
    writableBytes = objects.isEmpty() ? 0 : end;
    reached.inOrder().forEach(this::place);
    if (end > MOST_BYTES) {
      throw new DeviceException("its objects take over " + (MOST_BYTES >> 30) + " GB");
    }

    bytes = arena.allocate(end, SLOT);
    for (int i = 0; i < inputs.statics().size(); i++) {
      write(inputs.statics().get(i).type(), inputs.statics().get(i).content(), SLOT * (1L + i));
    }
    objects.forEach(this::write);
  }

  MemorySegment bytes() {
    return bytes;
  }

  long writableBytes() {
    return writableBytes;
  }

  /** Null if the object is not here. */
  @Nullable Long offsetOf(Object object) {
    return offsets.get(object);
  }

  static int lengthOf(Object object) {
    return object.getClass().isArray() ? Array.getLength(object) : 0;
  }

  /** Stores what the kernel changed, given the writable bytes as they came back. */
  void update(MemorySegment received) {
    for (Object object : objects.subList(0, writableObjects)) {
      long at = requireNonNull(offsets.get(object));
      if (ArrayBytes.isFlat(object)) {
        ArrayBytes.update(object, bytes.asSlice(at), received.asSlice(at));
      } else if (!(object instanceof Object[])) {
        updateFields(object, at, received);
      }
    }
  }

  private void updateFields(Object object, long start, MemorySegment received) {
    for (int i = 0; i < fields.size(); i++) {
      long at = start + (long) SLOT * i;
      if (bytes.get(JAVA_LONG, at) != received.get(JAVA_LONG, at)) {
        try {
          fields.get(i).set(object, Scalars.read(fields.get(i).getType(), received, at));
        } catch (IllegalAccessException e) {
          throw new LinkageError("Only a constructor can set " + fields.get(i), e);
        }
      }
    }
  }

  private void place(Object object) {
    if (offsets.putIfAbsent(object, end) == null) {
      objects.add(object);
      long size =
          ArrayBytes.isFlat(object)
              ? ArrayBytes.sizeOf(object)
              : (long) SLOT * (object instanceof Object[] array ? array.length : fields.size());
      // Even an empty one takes a slot, to be told from the next.
      end += SLOT * Math.max(1, Math.ceilDiv(size, SLOT));
    }
  }

  private void write(Object object) {
    long at = requireNonNull(offsets.get(object));
    if (ArrayBytes.isFlat(object)) {
      ArrayBytes.write(object, bytes.asSlice(at));
    } else if (object instanceof Object[] array) {
      for (int i = 0; i < array.length; i++) {
        write(Object.class, array[i], at + (long) SLOT * i);
      }
    } else {
      for (int i = 0; i < fields.size(); i++) {
        Field field = fields.get(i);
        if (field.getDeclaringClass().isInstance(object)) {
          write(field.getType(), Links.read(field, object), at + (long) SLOT * i);
        }
      }
    }
  }

  private void write(Class<?> type, @Nullable Object value, long at) {
    if (value != null && type.isPrimitive()) {
      Scalars.write(value, bytes, at);
    } else if (value != null) {
      Long target = offsets.get(value);
      if (target == null) {
        throw new DeviceException("another thread has changed its objects");
      }
      bytes.set(JAVA_LONG, at, ((long) lengthOf(value) << Integer.SIZE) | (target / SLOT));
    }
  }
}
