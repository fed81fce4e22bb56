package dev.behest.client.code;

import dev.behest.hook.Procedure;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.RefusedException;
import java.io.File;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Command-line arguments, read by the types of a procedure's parameters. A last parameter that is
 * an array takes all that remain.
 */
public final class TextArguments {
  private static final Map<Class<?>, Function<String, Object>> PARSERS =
      Map.ofEntries(
          Map.entry(String.class, text -> text),
          Map.entry(Boolean.class, TextArguments::parseBoolean),
          Map.entry(Character.class, TextArguments::parseCharacter),
          Map.entry(Byte.class, Byte::valueOf),
          Map.entry(Short.class, Short::valueOf),
          Map.entry(Integer.class, Integer::valueOf),
          Map.entry(Long.class, Long::valueOf),
          Map.entry(Float.class, Float::valueOf),
          Map.entry(Double.class, Double::valueOf),
          Map.entry(BigInteger.class, BigInteger::new),
          Map.entry(BigDecimal.class, BigDecimal::new),
          Map.entry(Duration.class, Duration::parse),
          Map.entry(LocalDate.class, LocalDate::parse));

  /** Put off, because looking an enum constant up runs its class's initializer. */
  private final List<Supplier<Object>> values = new ArrayList<>();

  private final Function<String, Path> paths;

  /** {@code paths} finds a file by the name that it was given, once the values are asked for. */
  public TextArguments(
      Procedure procedure, List<String> texts, ClassLoader loader, Function<String, Path> paths) {
    this.paths = paths;
    List<Class<?>> types = typeOf(procedure, loader).parameterList();
    String name = OrderHeader.nameOf(procedure.key());
    boolean takesRest = !types.isEmpty() && types.getLast().isArray();
    int single = takesRest ? types.size() - 1 : types.size();
    if (takesRest ? texts.size() < single : texts.size() != single) {
      String parameters =
          IntStream.range(0, types.size())
              .mapToObj(
                  i -> types.get(i).getSimpleName() + " " + procedure.parameters().get(i).name())
              .collect(Collectors.joining(", "));
      throw new RefusedException(
          "%s(%s) cannot take %d argument%s."
              .formatted(name, parameters, texts.size(), texts.size() == 1 ? "" : "s"));
    }
    for (int i = 0; i < types.size(); i++) {
      String where = "parameter " + procedure.parameters().get(i).name() + " of " + name;
      values.add(
          i < single
              ? parse(texts.get(i), types.get(i), where)
              : parseAll(texts.subList(i, texts.size()), types.get(i).getComponentType(), where));
    }
  }

  public static MethodType typeOf(Procedure procedure, ClassLoader loader) {
    return MethodType.fromMethodDescriptorString(
        procedure.key().substring(procedure.key().indexOf('(')), loader);
  }

  public @Nullable Object[] values() {
    return values.stream().map(Supplier::get).toArray();
  }

  private Supplier<Object> parseAll(List<String> texts, Class<?> type, String where) {
    List<Supplier<Object>> elements = texts.stream().map(text -> parse(text, type, where)).toList();
    return () -> {
      Object array = Array.newInstance(type, elements.size());
      for (int i = 0; i < elements.size(); i++) {
        Array.set(array, i, elements.get(i).get());
      }
      return array;
    };
  }

  private Supplier<Object> parse(String text, Class<?> type, String where) {
    if (type.isEnum()) {
      return parseConstant(text, type, where);
    } else if (type == Path.class || type == File.class) {
      String name = Path.of(text).toString();
      return () -> type == Path.class ? paths.apply(name) : paths.apply(name).toFile();
    }
    Function<String, Object> parser = PARSERS.get(MethodType.methodType(type).wrap().returnType());
    if (parser == null) {
      throw new RefusedException(
          "The %s is a %s, which cannot be given on the command line. Take a String, and convert it."
              .formatted(where, type.getSimpleName()));
    }
    try {
      Object value = parser.apply(text);
      return () -> value;
    } catch (IllegalArgumentException | DateTimeParseException e) {
      throw new RefusedException(
          "'%s' is not a valid %s, which the %s needs."
              .formatted(text, type.getSimpleName(), where));
    }
  }

  private static Supplier<Object> parseConstant(String text, Class<?> type, String where) {
    List<String> names =
        Arrays.stream(type.getFields()).filter(Field::isEnumConstant).map(Field::getName).toList();
    List<String> matches =
        names.contains(text)
            ? List.of(text)
            : names.stream().filter(text::equalsIgnoreCase).toList();
    if (matches.size() != 1) {
      throw new RefusedException(
          "'%s' is not one of %s, which the %s needs.".formatted(text, names, where));
    }
    return () ->
        Arrays.stream(type.getEnumConstants())
            .filter(constant -> ((Enum<?>) constant).name().equals(matches.getFirst()))
            .findFirst()
            .orElseThrow();
  }

  private static Object parseBoolean(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true" -> true;
      case "false" -> false;
      default -> throw new IllegalArgumentException();
    };
  }

  private static Object parseCharacter(String text) {
    if (text.length() != 1) {
      throw new IllegalArgumentException();
    }
    return text.charAt(0);
  }
}
