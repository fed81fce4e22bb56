package dev.behest.client.scout;

import dev.behest.client.values.Blanks;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Shallow copies, for a scout to change in place of the program's own objects. */
@SuppressWarnings("JdkObsolete") // Programs do use LinkedList.
final class Copies {
  /** Copying a larger collection at each start could cost more than the scout saves. */
  private static final int MOST_ELEMENTS = 1 << 18;

  private static final int MAX_WRAPPERS = 6;

  private static final Set<Class<?>> LISTS =
      Set.of(ArrayList.class, LinkedList.class, ArrayDeque.class);
  private static final Set<Class<?>> KEYED =
      Set.of(
          HashMap.class,
          LinkedHashMap.class,
          TreeMap.class,
          HashSet.class,
          LinkedHashSet.class,
          TreeSet.class);
  private static final Set<String> NODES = Set.of("Node", "Entry");
  private static final List<Class<?>> WRAPPED =
      List.of(Collection.class, Map.class, Iterator.class, Map.Entry.class);

  /** With the classes nested in them. Others take locks, change when read, or read a file. */
  private static final Set<String> FAMILIES =
      Set.of(
          "AbstractList",
          "AbstractMap",
          "ArrayDeque",
          "ArrayList",
          "Arrays",
          "Collections",
          "ConcurrentHashMap",
          "ConcurrentLinkedQueue",
          "CopyOnWriteArrayList",
          "EnumMap",
          "HashMap",
          "HashSet",
          "ImmutableCollections",
          "KeyValueHolder",
          "LinkedHashMap",
          "LinkedHashSet",
          "LinkedList",
          "PriorityQueue",
          "RegularEnumSet",
          "ReverseOrderListView",
          "TreeMap",
          "TreeSet");

  /** For each of the JDK's containers, the fields through which it may reach another. */
  private static final ClassValue<@Nullable List<Field>> LINKS =
      new ClassValue<>() {
        @Override
        protected @Nullable List<Field> computeValue(Class<?> type) {
          return isOpenUtility(type)
                  && WRAPPED.stream().anyMatch(kind -> kind.isAssignableFrom(type))
                  && FAMILIES.contains(type.getNestHost().getSimpleName())
                  && !type.getName().contains("Synchronized")
              ? Blanks.fieldsOf(type).stream().filter(Copies::isLink).toList()
              : null;
        }
      };

  private Copies() {}

  private static boolean isOpenUtility(Class<?> type) {
    return type.getPackageName().startsWith("java.util")
        && type.getModule().isOpen(type.getPackageName(), Copies.class.getModule());
  }

  private static boolean isLink(Field field) {
    Class<?> type = field.getType();
    boolean cachesView =
        Modifier.isTransient(field.getModifiers()) && Collection.class.isAssignableFrom(type);
    return !cachesView
        && (Collection.class.isAssignableFrom(type)
            || Map.class.isAssignableFrom(type)
            || Iterator.class.isAssignableFrom(type)
            || type == Map.Entry.class);
  }

  static boolean isContainerClass(Class<?> type) {
    return LINKS.get(type) != null;
  }

  /** Whether it is a collection, map, iterator or entry of the JDK's, and wraps only such. */
  static boolean isPlainContainer(Object value) {
    return isPlainContainer(value, MAX_WRAPPERS);
  }

  private static boolean isPlainContainer(Object value, int depth) {
    List<Field> links = LINKS.get(value.getClass());
    if (links == null || depth == 0) {
      return false;
    }
    for (Field link : links) {
      Object wrapped = read(link, value);
      if (wrapped != null
          && (!isPlainContainer(wrapped, depth - 1) || comparesOwnKeys(value, wrapped))) {
        return false;
      }
    }
    return true;
  }

  /** A range of a sorted map compares keys even to be read. */
  private static boolean comparesOwnKeys(Object view, Object wrapped) {
    return view.getClass().getName().endsWith("SubMap")
        && wrapped instanceof TreeMap<?, ?> map
        && (map.comparator() != null
            || (!map.isEmpty() && !JdkUses.isValue(map.firstKey().getClass())));
  }

  /** Whether looking a key up in a plain container would call a comparator, or reorder it. */
  static boolean isMovedByLookUp(Object container) {
    for (Field field : Blanks.fieldsOf(container.getClass())) {
      Object value = read(field, container);
      if (value != null
          && (field.getType() == Comparator.class
              || (field.getName().equals("accessOrder") && value.equals(true))
              || (isLink(field) && isMovedByLookUp(value)))) {
        return true;
      }
    }
    return false;
  }

  /** Throws {@link Unknown.Skip} if there is no making one. */
  static Object of(Object original, Inertness inertness) throws ReflectiveOperationException {
    Class<?> type = original.getClass();
    if (type.isArray()) {
      Object copy = Array.newInstance(type.getComponentType(), Array.getLength(original));
      System.arraycopy(original, 0, copy, 0, Array.getLength(original));
      return copy;
    } else if (LISTS.contains(type) || KEYED.contains(type)) {
      Collection<?> keys =
          original instanceof Map<?, ?> map ? map.keySet() : (Collection<?>) original;
      if (keys.size() <= MOST_ELEMENTS && (LISTS.contains(type) || inertness.of(keys))) {
        return type.getMethod("clone").invoke(original);
      }
    } else if (type == StringBuilder.class) {
      return type.getConstructor(CharSequence.class).newInstance(original);
    } else if (type == PriorityQueue.class && inertness.of(original)) {
      return new PriorityQueue<>((PriorityQueue<?>) original);
    } else if (type == BitSet.class) {
      return BitSet.valueOf(((BitSet) original).toLongArray());
    } else if (type == AtomicInteger.class) {
      return new AtomicInteger(((AtomicInteger) original).get());
    } else if (type == AtomicLong.class) {
      return new AtomicLong(((AtomicLong) original).get());
    } else if (type == SplittableRandom.class && isOpenUtility(type)) {
      return Blanks.copyOf((SplittableRandom) original);
    } else if (Terrain.isJdk(type)
        ? isOpenUtility(type) && hasOwnState(original)
        : Blanks.canMake(type)) {
      Object copy = Blanks.of(type);
      for (Field field : Blanks.fieldsOf(type)) {
        Object value = field.get(original);
        field.set(
            copy, value != null && Terrain.isJdk(type) ? unshared(field, value, inertness) : value);
      }
      return copy;
    }
    throw new Unknown.Skip();
  }

  private static boolean hasOwnState(Object value) {
    return value.getClass() == Random.class
        || (value instanceof Iterator && isPlainContainer(value));
  }

  /**
   * The JDK's own code will run on the copy, so it may share with the original only what a step
   * leaves alone: the collection, its array or nodes, and an element.
   */
  private static Object unshared(Field field, Object value, Inertness inertness)
      throws ReflectiveOperationException {
    Class<?> type = field.getType();
    if (type == AtomicLong.class || Iterator.class.isAssignableFrom(type)) {
      return of(value, inertness);
    } else if (type.isPrimitive()
        || type.isArray()
        || type == Object.class
        || NODES.contains(type.getSimpleName())
        || (Modifier.isFinal(field.getModifiers()) && isLink(field))) {
      return value;
    }
    throw new Unknown.Skip();
  }

  private static @Nullable Object read(Field field, Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new LinkageError("The field was made accessible", e);
    }
  }
}
