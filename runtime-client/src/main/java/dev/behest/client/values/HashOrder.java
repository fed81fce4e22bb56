package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link HashMap} or {@link HashSet} so that it iterates as the original does. That takes a
 * table of the same capacity, which their serial form holds but their {@code readObject} ignores. A
 * table with a crowded bin also takes its {@link TableLayout}.
 */
final class HashOrder {
  private static final MethodType PUT = MethodType.genericMethodType(2);
  private static final MethodType COMPUTE = PUT.changeParameterType(1, Function.class);
  private static final MethodType ADD = MethodType.methodType(boolean.class, Object.class);

  private HashOrder() {}

  static boolean applies(Class<?> layer, Object target) {
    return (layer == HashMap.class && !(target instanceof LinkedHashMap))
        || (layer == HashSet.class && !(target instanceof LinkedHashSet));
  }

  @SuppressWarnings("unchecked")
  static void read(SerialLayer layer, Object target, Source in) throws Throwable {
    TableLayout layout = TableLayout.read(in);
    if (layer.type == HashMap.class) {
      readMap(layer, (Map<@Nullable Object, @Nullable Object>) target, layout, in);
    } else {
      readSet(layer, (Set<@Nullable Object>) target, layout, in);
    }
  }

  private static void readMap(
      SerialLayer layer,
      Map<@Nullable Object, @Nullable Object> map,
      @Nullable TableLayout layout,
      Source in)
      throws Throwable {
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
    @Nullable Object[] keys = new Object[size];
    @Nullable Object[] values = new Object[size];
    for (int i = 0; i < size; i++) {
      keys[i] = in.child();
      values[i] = in.child();
    }
    if (layout != null && layout.fill(map, keys, values)) {
      return;
    }
    // merge and compute leave a map one entry over its threshold, where put would have grown it.
    // They add at the head of a bin, so the first key can go in last that way.
    int heldBack = size > (int) (capacity * loadFactor) ? 1 : 0;
    for (int i = heldBack; i < size; i++) {
      put(map, put, keys[i], values[i]);
    }
    if (heldBack > 0) {
      Function<@Nullable Object, Object> placeholder = _ -> true;
      requireNonNull(JdkMethods.find(map, "computeIfAbsent", COMPUTE))
          .invoke(map, keys[0], placeholder);
      put(map, put, keys[0], values[0]);
    }
    if (put == null) {
      check(keys, map.keySet(), capacity);
    }
  }

  private static void put(
      Map<@Nullable Object, @Nullable Object> map,
      @Nullable MethodHandle put,
      @Nullable Object key,
      @Nullable Object value)
      throws Throwable {
    if (put == null) {
      map.put(key, value);
    } else {
      put.invoke(map, key, value);
    }
  }

  private static void readSet(
      SerialLayer layer, Set<@Nullable Object> set, @Nullable TableLayout layout, Source in)
      throws Throwable {
    int capacity = in.readInt();
    float loadFactor = in.readFloat();
    int size = in.readInt();

    Sink empty = new Sink(3 * Integer.BYTES);
    empty.writeInt(0);
    empty.writeFloat(loadFactor);
    empty.writeInt(0);
    layer.readSerialForm(set, new Source(empty.finish(), in.types));

    @Nullable Object[] keys = new Object[size];
    for (int i = 0; i < size; i++) {
      keys[i] = in.child();
    }
    if (layout != null && layout.fill(set, keys, null)) {
      TableNodes.setLoadFactor(set, loadFactor);
      return;
    }

    // A set's map may be out of reach, and grows only by being filled. It must grow first: the
    // real keys could crowd a bin of a smaller table, and so change their order.
    MethodHandle add = set.getClass() == HashSet.class ? null : JdkMethods.find(set, "add", ADD);
    int sizeThatGrowsIt = (int) ((capacity >> 1) * Math.clamp(loadFactor, 0.25f, 4f)) + 1;
    if (capacity > 1) {
      for (int i = 0; i < sizeThatGrowsIt; i++) {
        add(set, add, i);
      }
      if (add == null) {
        set.clear();
      } else {
        JdkMethods.clear(set);
      }
    }
    for (Object key : keys) {
      add(set, add, key);
    }
    if (add == null) {
      check(keys, set, capacity);
    }
  }

  /**
   * Refuses a table that has lost an order that plain {@code java} would repeat. That happens where
   * a bin is so crowded that the JDK makes it a tree, and no {@link TableLayout} could be used.
   */
  @SuppressWarnings("ReferenceEquality")
  static void check(@Nullable Object[] keys, Set<?> arrived, int capacity) {
    int same = 0;
    for (Object key : arrived) {
      if (key != keys[same]) {
        if (hasRepeatableOrder(keys, capacity)) {
          throw new Refusal(
              "so many of its keys collide that their order cannot be kept. Use a LinkedHashMap"
                  + " or LinkedHashSet.");
        }
        return;
      }
      same++;
    }
  }

  /** False if identity hashes had a say: as the keys' hashes, or to break ties between them. */
  private static boolean hasRepeatableOrder(@Nullable Object[] keys, int capacity) {
    Set<Integer> hashes = new HashSet<>();
    int lastBin = 0;
    for (Object key : keys) {
      int hash = Objects.hashCode(key);
      int bin = (hash ^ (hash >>> 16)) & (capacity - 1);
      if (bin < lastBin || (!hashes.add(hash) && !(key instanceof Comparable))) {
        return false;
      }
      lastBin = bin;
    }
    return true;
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
