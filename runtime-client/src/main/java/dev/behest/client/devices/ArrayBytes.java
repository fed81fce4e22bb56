package dev.behest.client.devices;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** Moves arrays of primitives to native memory and back. A boolean is one byte. */
final class ArrayBytes {
  private ArrayBytes() {}

  static boolean isFlat(@Nullable Object object) {
    return object != null && object.getClass().isArray() && !(object instanceof Object[]);
  }

  static long sizeOf(Object array) {
    return layout(array).byteSize() * Array.getLength(array);
  }

  static MemorySegment of(Object array, Arena arena) {
    MemorySegment bytes = arena.allocate(sizeOf(array), Long.BYTES);
    write(array, bytes);
    return bytes;
  }

  static void write(Object array, MemorySegment bytes) {
    if (array instanceof boolean[] flags) {
      for (int i = 0; i < flags.length; i++) {
        bytes.set(ValueLayout.JAVA_BOOLEAN, i, flags[i]);
      }
    } else {
      MemorySegment.copy(array, 0, bytes, layout(array), 0, Array.getLength(array));
    }
  }

  /**
   * Stores the elements that the kernel changed, and no others: meanwhile another thread may have
   * written to its own part of the array.
   */
  static void update(Object array, MemorySegment sent, MemorySegment received) {
    int length = Array.getLength(array);
    int size = (int) layout(array).byteSize();
    int from = 0;
    while (from < length) {
      int to = from;
      while (to < length && differs(sent, received, to, size)) {
        to++;
      }
      if (to > from) {
        store(array, received, from, to);
      }
      from = to < length ? to + 1 : length;
    }
  }

  private static boolean differs(MemorySegment a, MemorySegment b, long index, int size) {
    long at = index * size;
    return switch (size) {
      case 1 -> a.get(ValueLayout.JAVA_BYTE, at) != b.get(ValueLayout.JAVA_BYTE, at);
      case 2 -> a.get(ValueLayout.JAVA_SHORT, at) != b.get(ValueLayout.JAVA_SHORT, at);
      case 4 -> a.get(ValueLayout.JAVA_INT, at) != b.get(ValueLayout.JAVA_INT, at);
      default -> a.get(ValueLayout.JAVA_LONG, at) != b.get(ValueLayout.JAVA_LONG, at);
    };
  }

  private static void store(Object array, MemorySegment bytes, int from, int to) {
    if (array instanceof boolean[] flags) {
      for (int i = from; i < to; i++) {
        flags[i] = bytes.get(ValueLayout.JAVA_BOOLEAN, i);
      }
    } else {
      ValueLayout layout = layout(array);
      MemorySegment.copy(bytes, layout, from * layout.byteSize(), array, from, to - from);
    }
  }

  private static ValueLayout layout(Object array) {
    return switch (array) {
      case boolean[] _, byte[] _ -> ValueLayout.JAVA_BYTE;
      case char[] _ -> ValueLayout.JAVA_CHAR;
      case short[] _ -> ValueLayout.JAVA_SHORT;
      case int[] _ -> ValueLayout.JAVA_INT;
      case long[] _ -> ValueLayout.JAVA_LONG;
      case float[] _ -> ValueLayout.JAVA_FLOAT;
      case double[] _ -> ValueLayout.JAVA_DOUBLE;
      default -> throw new IllegalArgumentException("Not an array of primitives: " + array);
    };
  }
}
