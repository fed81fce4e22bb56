package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Hashtable;
import java.util.List;
import java.util.Map;
import java.util.Spliterator;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A {@link ConcurrentHashMap} or {@link Hashtable}, whose serial forms lose the iteration order.
 */
@SuppressWarnings("JdkObsolete")
final class SizedMapForm implements Form {
  private final @Nullable SerialLayer hashtable;

  SizedMapForm(Class<?> type) {
    hashtable = type == Hashtable.class ? new SerialLayer(type) : null;
  }

  @Override
  public Making making() {
    return Making.FILLED;
  }

  @Override
  public void write(Object value, Sink out, Types types) throws Throwable {
    List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
    if (hashtable == null) {
      out.writeInt(capacity((ConcurrentHashMap<?, ?>) value));
      TableLayout.write(value, out);
    } else {
      Sink serial = new Sink(32);
      hashtable.write(value, serial, types);
      // After the layer's frame comes the capacity. The first field is the load factor.
      Source written = new Source(serial.finish(), types);
      written.skip(Long.BYTES);
      out.writeInt(written.readInt());
      out.writeFloat((Float) requireNonNull(serial.children.getFirst()));
      entries = entries.reversed(); // It puts each new entry at the head of its bin.
    }
    for (Map.Entry<?, ?> entry : entries) {
      out.element(entry.getKey());
      out.element(entry.getValue());
    }
  }

  /** Its spliterator halves the table until one bin is left. */
  private static int capacity(ConcurrentHashMap<?, ?> map) {
    int capacity = 1;
    for (Spliterator<?> bins = map.keySet().spliterator(); bins.trySplit() != null; ) {
      capacity *= 2;
    }
    return capacity;
  }

  @Override
  public Object allocate(Source in) {
    int capacity = in.readInt();
    if (hashtable != null) {
      return new Hashtable<>(capacity, in.readFloat());
    }
    return capacity == 1 ? new ConcurrentHashMap<>() : new ConcurrentHashMap<>(capacity - 1, 1f);
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object read(@Nullable Object allocated, Source in) throws ReflectiveOperationException {
    var map = (Map<@Nullable Object, @Nullable Object>) requireNonNull(allocated);
    @Nullable Object[] entries = in.remainingChildren();
    @Nullable Object[] keys = new Object[entries.length / 2];
    @Nullable Object[] values = new Object[keys.length];
    for (int i = 0; i < keys.length; i++) {
      keys[i] = entries[2 * i];
      values[i] = entries[2 * i + 1];
    }
    int capacity = in.readInt();
    TableLayout layout = hashtable == null ? TableLayout.read(in) : null;
    if (layout != null && layout.fill(map, keys, values)) {
      return map;
    }
    for (int i = 0; i < keys.length; i++) {
      map.put(keys[i], values[i]);
    }
    if (hashtable == null) {
      HashOrder.check(keys, map.keySet(), capacity);
    }
    return map;
  }

  @Override
  @SuppressWarnings("unchecked")
  public void update(Object target, Source in) throws ReflectiveOperationException {
    int start = in.position();
    int capacity = in.readInt();
    float loadFactor = hashtable == null ? 0.75f : in.readFloat();
    Map<Object, Object> map = (Map<Object, Object>) target;
    map.clear();
    // The table must grow as the copy's did, and before it is filled: growing reorders its bins.
    for (int filler = (int) ((capacity >> 1) * loadFactor); capacity > 1 && filler >= 0; filler--) {
      map.put(filler, filler);
    }
    map.clear();
    in.setPosition(start);
    read(target, in);
  }
}
