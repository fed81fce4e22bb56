package dev.behest.client.values;

import java.io.Serializable;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A view such as {@code subList} or {@code keySet}. The JDK hides what it is a view of, so it
 * arrives as a collection of its own, with the same elements, order and equality.
 */
record ViewForm(Class<?> type) implements Form {
  static boolean covers(Class<?> type) {
    return Refills.isContainer(type)
        && !Serializable.class.isAssignableFrom(type)
        && !Modifier.isPublic(type.getModifiers());
  }

  /** Whether the value's copy would be cut off from something that a change to it must reach. */
  static boolean arrivesDetached(Object value) {
    Class<?> type = value.getClass();
    if (type == TreeSet.class) {
      // A TreeSet's views are TreeSets too. Only the spliterator gives them away.
      return !((TreeSet<?>) value).spliterator().getClass().getName().endsWith("$KeySpliterator");
    }
    return !(value instanceof Serializable)
        && Types.isJdk(type)
        && ((covers(type) && !isUnmodifiable(type)) || HolderForm.isLiveEntry(type));
  }

  static Refusal cannotWriteThrough() {
    return new Refusal(
        "it is a view, and an @InOut change could not reach what is behind it. Pass the whole"
            + " collection, or a copy.");
  }

  /** The views that AbstractMap makes are, within the JDK, those of {@code Map.of}. */
  private static boolean isUnmodifiable(Class<?> type) {
    return type.getName().startsWith("java.util.ImmutableCollections$")
        || type.getName().startsWith("java.util.AbstractMap$");
  }

  @Override
  public Making making() {
    return Making.BUILT;
  }

  @Override
  public void write(Object value, Sink out, Types types) {
    out.field(
        "comparator()",
        switch (value) {
          case SortedSet<?> set -> set.comparator();
          case SortedMap<?, ?> map -> map.comparator();
          default -> null;
        });
    if (value instanceof Map<?, ?> map) {
      map.forEach(
          (key, mapped) -> {
            out.element(key);
            out.element(mapped);
          });
    } else {
      ((Collection<?>) value).forEach(out::element);
    }
  }

  @Override
  // The copy holds what the original held, nulls too, and compares it in the same way.
  @SuppressWarnings({"unchecked", "NullAway", "JdkObsolete", "IdentityHashMapUsage"})
  public Object read(@Nullable Object allocated, Source in) {
    Comparator<Object> comparator = (Comparator<Object>) in.child();
    List<Object> elements = Arrays.asList(in.remainingChildren());
    if (Forms.isAny(type, Queue.class)) {
      return new LinkedList<>(elements);
    }
    if (Forms.isAny(type, List.class)) {
      if (!isUnmodifiable(type)) {
        return new ArrayList<>(elements);
      }
      return elements.contains(null) ? elements.stream().toList() : List.copyOf(elements);
    }
    Map<Object, Object> map;
    if (Forms.isAny(type, SortedSet.class, SortedMap.class)) {
      map = new TreeMap<>(comparator);
    } else if (type.getName().equals("java.util.IdentityHashMap$KeySet")) {
      map = new IdentityHashMap<>();
    } else {
      map = new LinkedHashMap<>();
    }
    if (Forms.isAny(type, Map.class)) {
      for (int i = 0; i < elements.size(); i += 2) {
        map.put(elements.get(i), elements.get(i + 1));
      }
      return map;
    }
    // Like the original, a map's view lets elements be removed but not added.
    if (Forms.isAny(type, Set.class)) {
      elements.forEach(element -> map.put(element, true));
      return isUnmodifiable(type) ? Collections.unmodifiableSet(map.keySet()) : map.keySet();
    }
    elements.forEach(element -> map.put(map.size(), element));
    return isUnmodifiable(type) ? Collections.unmodifiableCollection(map.values()) : map.values();
  }
}
