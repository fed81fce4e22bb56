package dev.behest.client.values;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link HashMap} or {@link HashSet} so that it iterates as the original does. That takes a
 * table of the same capacity, which their serial form holds but their {@code readObject} ignores.
 */
final class HashOrder {
  private static final MethodType PUT = MethodType.genericMethodType(2);
  private static final MethodType ADD = MethodType.methodType(boolean.class, Object.class);

  private HashOrder() {}

  static boolean applies(Class<?> layer, Object target) {
    return (layer == HashMap.class && !(target instanceof LinkedHashMap))
        || (layer == HashSet.class && !(target instanceof LinkedHashSet));
  }

  @SuppressWarnings("unchecked")
  static void read(SerialLayer layer, Object target, Source in) throws Throwable {
    if (layer.type == HashMap.class) {
      readMap(layer, (Map<@Nullable Object, @Nullable Object>) target, in);
    } else {
      readSet(layer, (Set<@Nullable Object>) target, in);
    }
  }

  private static void readMap(
      SerialLayer layer, Map<@Nullable Object, @Nullable Object> map, Source in) throws Throwable {
    float loadFactor = new SerialInput(layer, map, in).readFields().get("loadFactor", 0f);
    int capacity = in.readInt();
    int size = in.readInt();

    // Reading an empty map drops the table. The next one is then as large as the threshold.
    Source empty = new Source(new byte[2 * Integer.BYTES], in.types);
    @Nullable Object[] loadFactorAndThreshold = {loadFactor, capacity};
    empty.moveTo(0, loadFactorAndThreshold);
    layer.readSerialForm(map, empty);
    empty.moveTo(0, loadFactorAndThreshold);
    layer.readFields(map, new SerialInput(layer, map, empty));

    MethodHandle put = map.getClass() == HashMap.class ? null : JdkMethods.find(map, "put", PUT);
    for (int i = 0; i < size; i++) {
      if (put == null) {
        map.put(in.child(), in.child());
      } else {
        put.invoke(map, in.child(), in.child());
      }
    }
  }

  private static void readSet(SerialLayer layer, Set<@Nullable Object> set, Source in)
      throws Throwable {
    int capacity = in.readInt();
    float loadFactor = in.readFloat();
    int size = in.readInt();

    Sink empty = new Sink(3 * Integer.BYTES);
    empty.writeInt(0);
    empty.writeFloat(loadFactor);
    empty.writeInt(0);
    layer.readSerialForm(set, new Source(empty.finish(), in.types));

    // A set's map is out of reach, and grows only by being filled.
    MethodHandle add = set.getClass() == HashSet.class ? null : JdkMethods.find(set, "add", ADD);
    int sizeThatGrowsIt = (int) ((capacity >> 1) * Math.clamp(loadFactor, 0.25f, 4f)) + 1;
    if (capacity > 1 && size < sizeThatGrowsIt) {
      for (int i = 0; i < sizeThatGrowsIt; i++) {
        add(set, add, i);
      }
      if (add == null) {
        set.clear();
      } else {
        JdkMethods.clear(set);
      }
    }
    for (int i = 0; i < size; i++) {
      add(set, add, in.child());
    }
  }

  private static void add(
      Set<@Nullable Object> set, @Nullable MethodHandle add, @Nullable Object element)
      throws Throwable {
    if (add == null) {
      set.add(element);
    } else {
      add.invoke(set, element);
    }
  }
}
