package dev.behest.client.devices;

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

  /** Fills {@code bytes} with the array's, from the byte {@code offset} on. */
  static void write(Object array, long offset, MemorySegment bytes) {
    if (array instanceof boolean[] flags) {
      for (int i = 0; i < bytes.byteSize(); i++) {
        bytes.set(ValueLayout.JAVA_BOOLEAN, i, flags[(int) offset + i]);
      }
    } else {
      long size = layout(array).byteSize();
      MemorySegment.copy(
          array, (int) (offset / size), bytes, layout(array), 0, (int) (bytes.byteSize() / size));
    }
  }

  /**
   * Stores the elements that a kernel changed, and no others: meanwhile another thread may have
   * written to its own part of the array. Both segments start at its byte {@code offset}.
   */
  static void update(Object array, long offset, MemorySegment sent, MemorySegment received) {
    int size = (int) layout(array).byteSize();
    int count = (int) (sent.byteSize() / size);
    int from = 0;
    while (from < count) {
      long at = (long) from * size;
      long same = MemorySegment.mismatch(sent, at, sent.byteSize(), received, at, sent.byteSize());
      if (same < 0) {
        return;
      }
      from += (int) (same / size);
      int to = endOfChange(sent, received, from, count, size);
      store(array, (int) (offset / size), received, from, to);
      from = to;
    }
  }

  /** A loop for each size, so that each compiles to a bare scan. */
  private static int endOfChange(MemorySegment a, MemorySegment b, int from, int count, int size) {
    int i = from;
    switch (size) {
      case 1 -> {
        while (i < count
            && a.getAtIndex(ValueLayout.JAVA_BYTE, i) != b.getAtIndex(ValueLayout.JAVA_BYTE, i)) {
          i++;
        }
      }
      case 2 -> {
        while (i < count
            && a.getAtIndex(ValueLayout.JAVA_SHORT, i) != b.getAtIndex(ValueLayout.JAVA_SHORT, i)) {
          i++;
        }
      }
      case 4 -> {
        while (i < count
            && a.getAtIndex(ValueLayout.JAVA_INT, i) != b.getAtIndex(ValueLayout.JAVA_INT, i)) {
          i++;
        }
      }
      default -> {
        while (i < count
            && a.getAtIndex(ValueLayout.JAVA_LONG, i) != b.getAtIndex(ValueLayout.JAVA_LONG, i)) {
          i++;
        }
      }
    }
    return i;
  }

  private static void store(Object array, int first, MemorySegment bytes, int from, int to) {
    if (array instanceof boolean[] flags) {
      for (int i = from; i < to; i++) {
        flags[first + i] = bytes.get(ValueLayout.JAVA_BOOLEAN, i);
      }
    } else {
      ValueLayout layout = layout(array);
      MemorySegment.copy(bytes, layout, from * layout.byteSize(), array, first + from, to - from);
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
