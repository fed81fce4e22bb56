package dev.behest.hook;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Collections that hold their own elements, and their iterators. Reading one cannot run the
 * program's code.
 */
final class InertTypes {
  private static final Set<Class<?>> TYPES = new HashSet<>();

  static {
    add(new ArrayList<>());
    add(new ArrayList<>().subList(0, 0));
    add(new ArrayDeque<>());
    add(new HashSet<>());
    add(new LinkedHashSet<>());
    add(Arrays.asList());
    add(List.of());
    add(List.of(1));
    add(List.of(1).subList(0, 1));
    add(Set.of());
    add(Set.of(1));
  }

  private InertTypes() {}

  static boolean contains(Class<?> type) {
    return TYPES.contains(type);
  }

  private static void add(Collection<?> example) {
    TYPES.add(example.getClass());
    TYPES.add(example.iterator().getClass());
  }
}
