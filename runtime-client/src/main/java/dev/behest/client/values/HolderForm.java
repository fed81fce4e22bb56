package dev.behest.client.values;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An {@link Optional} or a map's entry: it has no serial form, but shows all that it holds. */
record HolderForm(
    Function<Object, List<?>> contents, Function<@Nullable Object[], Object> constructor)
    implements Form {

  static @Nullable Form of(Class<?> type) {
    if (type == Optional.class) {
      return new HolderForm(
          value -> ((Optional<?>) value).stream().toList(),
          held -> held.length == 0 ? Optional.empty() : Optional.of(first(held)));
    }
    if (type == OptionalInt.class) {
      return new HolderForm(
          value -> ((OptionalInt) value).stream().boxed().toList(),
          held -> held.length == 0 ? OptionalInt.empty() : OptionalInt.of((int) first(held)));
    }
    if (type == OptionalLong.class) {
      return new HolderForm(
          value -> ((OptionalLong) value).stream().boxed().toList(),
          held -> held.length == 0 ? OptionalLong.empty() : OptionalLong.of((long) first(held)));
    }
    if (type == OptionalDouble.class) {
      return new HolderForm(
          value -> ((OptionalDouble) value).stream().boxed().toList(),
          held ->
              held.length == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) first(held)));
    }
    if (!Map.Entry.class.isAssignableFrom(type) || Serializable.class.isAssignableFrom(type)) {
      return null;
    }
    if (isLiveEntry(type)) {
      return new HolderForm(
          HolderForm::keyAndValue, held -> new AbstractMap.SimpleEntry<>(held[0], held[1]));
    }
    return new HolderForm(
        HolderForm::keyAndValue, held -> new AbstractMap.SimpleImmutableEntry<>(held[0], held[1]));
  }

  /** Whether this is an entry whose {@code setValue} writes to its map. */
  static boolean isLiveEntry(Class<?> type) {
    return Map.Entry.class.isAssignableFrom(type)
        && !Serializable.class.isAssignableFrom(type)
        && !type.getName().endsWith("KeyValueHolder")
        && !type.getName().endsWith("UnmodifiableEntry");
  }

  private static Object first(@Nullable Object[] held) {
    return requireNonNull(held[0]);
  }

  private static List<?> keyAndValue(Object value) {
    Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
    return Arrays.asList(entry.getKey(), entry.getValue());
  }

  @Override
  public Making making() {
    return Making.BUILT;
  }

  @Override
  public void write(Object value, Sink out, Types types) {
    for (Object child : contents.apply(value)) {
      out.element(child);
    }
  }

  @Override
  public Object read(@Nullable Object allocated, Source in) {
    return constructor.apply(in.remainingChildren());
  }
}
