package dev.behest.client.values;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.Objects;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.Vector;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** Updates the JDK's objects through their public methods, so that their views stay attached. */
final class Refills {
  private Refills() {}

  static boolean isContainer(Class<?> type) {
    return Forms.isAny(type, Collection.class, Map.class);
  }

  static boolean covers(Class<?> type) {
    if (type == HashMap.class || type == HashSet.class) {
      return false; // HashOrder also gives these their new capacity.
    }
    return (Types.isJdk(type) && isContainer(type))
        || type == Date.class
        || type == LongAdder.class
        || type == DoubleAdder.class;
  }

  @SuppressWarnings({"unchecked", "JavaUtilDate"})
  static void refill(Object target, Object fresh) {
    switch (target) {
      case Date date -> date.setTime(((Date) fresh).getTime());
      case LongAdder adder -> {
        adder.reset();
        adder.add(((LongAdder) fresh).sum());
      }
      case DoubleAdder adder -> {
        adder.reset();
        adder.add(((DoubleAdder) fresh).sum());
      }
      case Map<?, ?> map -> {
        if (!replaceValues(map, (Map<?, ?>) fresh)) {
          map.clear();
          ((Map<Object, Object>) map).putAll((Map<?, ?>) fresh);
        }
      }
      case List<?> list when isFailFast(list) && list.size() == ((List<?>) fresh).size() -> {
        ListIterator<Object> place = ((List<Object>) list).listIterator();
        for (Object element : (List<?>) fresh) {
          place.next();
          place.set(element);
        }
      }
      default -> {
        Collection<Object> collection = (Collection<Object>) target;
        collection.clear();
        collection.addAll((Collection<?>) fresh);
      }
    }
  }

  /**
   * Updates a map if only its values differ, and returns whether it did. Clearing it would break a
   * loop over it, which under plain {@code java} goes on.
   */
  @SuppressWarnings("unchecked")
  static boolean replaceValues(Map<?, ?> map, Map<?, ?> fresh) {
    if (!isFailFast(map) || map.size() != fresh.size() || tableSize(map) != tableSize(fresh)) {
      return false;
    }
    Iterator<?> freshKeys = fresh.keySet().iterator();
    for (Object key : map.keySet()) {
      if (!isSameKey(key, freshKeys.next())) {
        return false;
      }
    }
    Iterator<?> values = fresh.values().iterator();
    for (Map.Entry<?, Object> entry : ((Map<?, Object>) map).entrySet()) {
      entry.setValue(values.next());
    }
    return true;
  }

  private static boolean isFailFast(Object container) {
    return Forms.isAny(
        container.getClass(),
        ArrayList.class,
        LinkedList.class,
        Vector.class,
        HashMap.class,
        TreeMap.class);
  }

  /** A key that can change may now belong elsewhere in the map, even if it is the same object. */
  private static boolean isSameKey(@Nullable Object key, @Nullable Object fresh) {
    return (key == null || key instanceof Enum<?> || Immutables.CLASSES.get(key.getClass()))
        && Objects.equals(key, fresh);
  }

  /** Zero where it has no say in the order. A spliterator halves the table until a bin is left. */
  private static int tableSize(Map<?, ?> map) {
    if (map.getClass() != HashMap.class) {
      return 0;
    }
    int size = 1;
    for (Spliterator<?> bins = map.keySet().spliterator(); bins.trySplit() != null; ) {
      size *= 2;
    }
    return size;
  }
}
