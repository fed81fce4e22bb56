package dev.behest.hook;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collections that hold their own elements, so that reading them cannot run a program's code. */
final class InertTypes {
  private static final Set<Class<?>> TYPES =
      Stream.of(
              new ArrayList<>(),
              new ArrayList<>().subList(0, 0),
              new ArrayDeque<>(),
              new HashSet<>(),
              new LinkedHashSet<>(),
              Arrays.asList(),
              List.of(),
              List.of(1),
              List.of(1).subList(0, 1),
              Set.of(),
              Set.of(1))
          .map(Object::getClass)
          .collect(Collectors.toUnmodifiableSet());

  private InertTypes() {}

  static boolean contains(Class<?> type) {
    return TYPES.contains(type) || type == LinkedList.class;
  }
}
