package dev.behest.admin.sweep;

import static java.util.Objects.requireNonNull;

import dev.behest.hook.Procedure;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.RefusedException;
import java.io.File;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Every combination of the values of a procedure's parameters. The last that was given varies
 * fastest.
 */
final class Grid {
  private final List<Axis> axes = new ArrayList<>();
  private final List<String> parameters;
  private final Set<String> files = new HashSet<>();

  /** Each of {@code given} is a name, an equals sign, and values. */
  Grid(Procedure procedure, MethodType type, List<String> given) {
    parameters = procedure.parameters().stream().map(Procedure.Parameter::name).toList();
    String takes =
        "%s takes: %s."
            .formatted(
                OrderHeader.nameOf(procedure.key()),
                parameters.isEmpty() ? "nothing" : String.join(", ", parameters));
    for (String text : given) {
      String[] halves = text.split("=", 2);
      String name = halves[0].strip();
      if (halves.length < 2 || !parameters.contains(name)) {
        throw new RefusedException(
            "--param %s is not a parameter's name, '=' and its values. %s".formatted(text, takes));
      } else if (names().contains(name)) {
        throw new RefusedException(
            "--param " + name + " is given twice. Put commas between its values.");
      }
      Class<?> kind = type.parameterType(parameters.indexOf(name));
      if (kind == Path.class || kind == File.class) {
        files.add(name);
      }
      axes.add(Axis.of(name, halves[1], files.contains(name)));
    }
    for (String name : parameters) {
      if (!names().contains(name)) {
        throw new RefusedException("--param %s=... is missing. %s".formatted(name, takes));
      }
    }
  }

  List<String> parameters() {
    return parameters;
  }

  long size() {
    return Axis.total(axes.stream().map(Axis::size), BigDecimal::multiply);
  }

  /** In the order of the parameters. */
  List<String> row(long index) {
    long[] places = new long[axes.size()];
    long left = index;
    for (int i = places.length - 1; i >= 0; i--) {
      places[i] = left % axes.get(i).size();
      left /= axes.get(i).size();
    }
    return rowAt(places);
  }

  /** Rows that have, between them, all the values of short axes and both ends of long ones. */
  Stream<List<String>> samples() {
    return LongStream.range(-2, 1_000)
        .mapToObj(
            n -> rowAt(axes.stream().mapToLong(axis -> Math.floorMod(n, axis.size())).toArray()))
        .distinct();
  }

  private List<String> rowAt(long[] places) {
    Map<String, String> values = new LinkedHashMap<>();
    for (int i = 0; i < places.length; i++) {
      String value = axes.get(i).values().apply(places[i]);
      for (Map.Entry<String, String> earlier : values.entrySet()) {
        String word =
            files.contains(earlier.getKey())
                ? String.valueOf(Path.of(earlier.getValue()).getFileName())
                : earlier.getValue();
        value = value.replace("{" + earlier.getKey() + "}", word);
      }
      values.put(axes.get(i).name(), value);
    }
    return parameters.stream().map(name -> requireNonNull(values.get(name))).toList();
  }

  private List<String> names() {
    return axes.stream().map(Axis::name).toList();
  }
}
