package dev.behest.client.values;

import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells which classes are deeply immutable. Ordinary classes never count, even with final fields
 * only: they may be compared by identity, so they must stay in the graph of their call.
 */
final class Immutables extends ClassValue<Boolean> {
  static final Immutables CLASSES = new Immutables();

  private static final Set<String> JDK_VALUES =
      Set.of(
          "java.lang.Boolean",
          "java.lang.Byte",
          "java.lang.Character",
          "java.lang.Double",
          "java.lang.Float",
          "java.lang.Integer",
          "java.lang.Long",
          "java.lang.Short",
          "java.lang.String",
          "java.math.BigDecimal",
          "java.math.BigInteger",
          "java.time.Duration",
          "java.time.Instant",
          "java.time.LocalDate",
          "java.time.LocalDateTime",
          "java.time.LocalTime",
          "java.time.OffsetDateTime",
          "java.time.Period",
          "java.time.ZonedDateTime",
          "java.util.UUID");

  private Immutables() {}

  @Override
  protected Boolean computeValue(Class<?> type) {
    return JDK_VALUES.contains(type.getName())
        || (type.isRecord() && holdsOnlyImmutables(type, new HashSet<>()));
  }

  /** Whether every value that a variable of this type can hold is immutable. */
  private static boolean holdsOnlyImmutables(Class<?> type, Set<Class<?>> assumed) {
    if (type.isPrimitive() || type.isEnum() || !assumed.add(type)) {
      return true;
    }
    List<Class<?>> parts = new ArrayList<>();
    if (type.isRecord()) {
      for (RecordComponent component : type.getRecordComponents()) {
        parts.add(component.getType());
      }
    } else if (type.isInterface() && type.isSealed()) {
      Collections.addAll(parts, type.getPermittedSubclasses());
    } else {
      return JDK_VALUES.contains(type.getName()) && Modifier.isFinal(type.getModifiers());
    }
    for (Class<?> part : parts) {
      if (!holdsOnlyImmutables(part, assumed)) {
        return false;
      }
    }
    return true;
  }
}
