package dev.behest.client.orders;

import dev.behest.client.values.Codec;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The JDK's plain collections, whose use cannot run a program's code. Exact classes only. */
@SuppressWarnings("JdkObsolete") // Programs do use LinkedList.
final class Containers {
  /** What an object shows when it is read. */
  enum Shows {
    /** Its own elements. */
    ITSELF,
    /** Those of the collection that it was got from. */
    ANOTHER,
    /** Those of an array of references. */
    AN_ARRAY,
    UNKNOWN
  }

  private static final Class<?> PLATFORM_PATH = Path.of("").getClass();
  private static final Map<Class<?>, Shows> KINDS = new HashMap<>();

  static {
    addView(new ArrayList<>().subList(0, 0));
    for (Collection<?> own :
        List.of(
            new ArrayList<>(),
            new LinkedList<>(),
            new ArrayDeque<>(),
            new HashSet<>(),
            new LinkedHashSet<>())) {
      KINDS.put(own.getClass(), Shows.ITSELF);
      KINDS.put(own.iterator().getClass(), Shows.ANOTHER);
    }
    Map<Integer, Integer> one = Map.of(1, 1);
    for (Map<?, ?> map :
        List.of(new HashMap<>(one), new LinkedHashMap<>(one), new TreeMap<>(one))) {
      KINDS.put(map.getClass(), Shows.ITSELF);
      KINDS.put(map.entrySet().iterator().next().getClass(), Shows.ANOTHER);
      List.of(map.keySet(), map.values(), map.entrySet()).forEach(Containers::addView);
    }
    for (Collection<?> fixed :
        List.of(List.of(), List.of(1), List.of(1).subList(0, 1), Set.of(), Set.of(1))) {
      KINDS.put(fixed.getClass(), Shows.ITSELF);
      KINDS.put(fixed.iterator().getClass(), Shows.ITSELF);
    }
    KINDS.put(Map.of().getClass(), Shows.ITSELF);
    KINDS.put(one.getClass(), Shows.ITSELF);
    KINDS.put(Arrays.asList().getClass(), Shows.AN_ARRAY);
    KINDS.put(Arrays.asList().iterator().getClass(), Shows.AN_ARRAY);
  }

  private Containers() {}

  private static void addView(Collection<?> view) {
    KINDS.put(view.getClass(), Shows.ANOTHER);
    KINDS.put(view.iterator().getClass(), Shows.ANOTHER);
  }

  static Shows shows(Object collection) {
    return KINDS.getOrDefault(collection.getClass(), Shows.UNKNOWN);
  }

  /** Whether it is the platform's stream of a directory's entries, or the iterator of one. */
  static boolean listsDirectory(Object target) {
    String name = target.getClass().getName();
    return name.startsWith("sun.nio.fs.") && name.contains("DirectoryStream");
  }

  /** Whether it is a {@code File} or the platform's {@code Path}, which never change. */
  static boolean isName(Class<?> type) {
    return type == File.class || type == PLATFORM_PATH;
  }

  static boolean isGrowableList(Object target) {
    return target.getClass() == ArrayList.class || target.getClass() == LinkedList.class;
  }

  static boolean isChangeableMap(Object target) {
    Class<?> type = target.getClass();
    return type == HashMap.class || type == LinkedHashMap.class || type == TreeMap.class;
  }

  /**
   * Whether the map finds this key by {@code equals}, cannot throw for it, and sees it never
   * change.
   */
  static boolean isPlainKey(Object map, @Nullable Object key) {
    if (key == null || !(Codec.isImmutable(key) || isName(key.getClass()))) {
      return false;
    }
    return !(map instanceof TreeMap<?, ?> sorted)
        || (sorted.comparator() == null
            && (key.getClass().getPackageName().equals("java.lang") || isName(key.getClass()))
            && (sorted.isEmpty() || sorted.firstKey().getClass() == key.getClass()));
  }
}
