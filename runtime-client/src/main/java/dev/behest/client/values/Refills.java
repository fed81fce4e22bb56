package dev.behest.client.values;

import java.util.Collection;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.concurrent.atomic.LongAdder;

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
        map.clear();
        ((Map<Object, Object>) map).putAll((Map<?, ?>) fresh);
      }
      default -> {
        Collection<Object> collection = (Collection<Object>) target;
        collection.clear();
        collection.addAll((Collection<?>) fresh);
      }
    }
  }
}
