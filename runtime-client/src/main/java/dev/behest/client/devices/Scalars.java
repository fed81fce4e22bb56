package dev.behest.client.devices;

import static java.lang.foreign.ValueLayout.JAVA_DOUBLE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;

/** Primitives as a kernel holds them outside arrays: as an int if they are narrower. */
final class Scalars {
  private Scalars() {}

  static int sizeOf(Class<?> type) {
    return type == long.class || type == double.class ? Long.BYTES : Integer.BYTES;
  }

  static void write(Object value, MemorySegment bytes, long at) {
    switch (value) {
      case Long l -> bytes.set(JAVA_LONG, at, l);
      case Float f -> bytes.set(JAVA_FLOAT, at, f);
      case Double d -> bytes.set(JAVA_DOUBLE, at, d);
      case Boolean b -> bytes.set(JAVA_INT, at, b ? 1 : 0);
      case Character c -> bytes.set(JAVA_INT, at, c);
      default -> bytes.set(JAVA_INT, at, ((Number) value).intValue());
    }
  }

  static Object read(Class<?> type, MemorySegment bytes, long at) {
    return switch (type.getName()) {
      case "long" -> bytes.get(JAVA_LONG, at);
      case "float" -> bytes.get(JAVA_FLOAT, at);
      case "double" -> bytes.get(JAVA_DOUBLE, at);
      case "boolean" -> bytes.get(JAVA_INT, at) != 0;
      case "char" -> (char) bytes.get(JAVA_INT, at);
      case "byte" -> (byte) bytes.get(JAVA_INT, at);
      case "short" -> (short) bytes.get(JAVA_INT, at);
      default -> bytes.get(JAVA_INT, at);
    };
  }
}
