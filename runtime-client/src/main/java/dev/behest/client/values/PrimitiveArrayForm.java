package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An array of primitives, copied in bulk. */
@SuppressWarnings("IfChainToSwitch") // A pattern switch is slow to link in a cold JVM.
record PrimitiveArrayForm(Class<?> element) implements Form {
  @Override
  public Making making() {
    return Making.ASSIGNED;
  }

  @Override
  public void write(Object value, Sink out, Types types) {
    int length = Array.getLength(value);
    out.writeVarInt(length, true);
    ByteBuffer bytes = out.reserve(bytes(value));
    if (value instanceof double[] array) {
      bytes.asDoubleBuffer().put(array);
    } else if (value instanceof int[] array) {
      bytes.asIntBuffer().put(array);
    } else if (value instanceof long[] array) {
      bytes.asLongBuffer().put(array);
    } else if (value instanceof byte[] array) {
      bytes.put(array);
    } else if (value instanceof float[] array) {
      bytes.asFloatBuffer().put(array);
    } else if (value instanceof char[] array) {
      bytes.asCharBuffer().put(array);
    } else if (value instanceof short[] array) {
      bytes.asShortBuffer().put(array);
    } else {
      for (boolean flag : (boolean[]) value) {
        bytes.put((byte) (flag ? 1 : 0));
      }
    }
  }

  @Override
  public Object allocate(Source in) {
    int start = in.position();
    int length = in.readVarInt(true);
    in.setPosition(start);
    return Array.newInstance(element, length);
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) {
    ByteBuffer bytes = in.take(in.readVarInt(true) * width());
    Object value = requireNonNull(allocated);
    if (value instanceof double[] array) {
      bytes.asDoubleBuffer().get(array);
    } else if (value instanceof int[] array) {
      bytes.asIntBuffer().get(array);
    } else if (value instanceof long[] array) {
      bytes.asLongBuffer().get(array);
    } else if (value instanceof byte[] array) {
      bytes.get(array);
    } else if (value instanceof float[] array) {
      bytes.asFloatBuffer().get(array);
    } else if (value instanceof char[] array) {
      bytes.asCharBuffer().get(array);
    } else if (value instanceof short[] array) {
      bytes.asShortBuffer().get(array);
    } else {
      boolean[] array = (boolean[]) value;
      for (int i = 0; i < array.length; i++) {
        array[i] = bytes.get() != 0;
      }
    }
    return value;
  }

  long bytes(Object array) {
    return (long) Array.getLength(array) * width();
  }

  private int width() {
    if (element == double.class || element == long.class) {
      return 8;
    }
    if (element == int.class || element == float.class) {
      return 4;
    }
    return element == char.class || element == short.class ? 2 : 1;
  }
}
