package dev.behest.admin.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * What surrounds a hole in a method. Each number is the fresh number of a template around it.
 *
 * @param counters the loops and the lambda whose items it may read
 * @param labels the loops that it may leave
 * @param got the template that declared the result at hand
 */
record Place(List<Integer> counters, List<Integer> labels, int got, List<String> modes) {
  static final Place START = new Place(List.of(), List.of(), 0, List.of());

  Place inLoop(int fresh) {
    return new Place(plus(counters, fresh), plus(labels, fresh), got, modes);
  }

  Place inMode(String mode, int fresh) {
    return switch (mode) {
      case "" -> this;
      case "lambda" -> new Place(List.of(fresh), List.of(), got, plus(modes, mode));
      case "got" -> new Place(counters, labels, fresh, plus(modes, mode));
      default -> new Place(counters, labels, got, plus(modes, mode));
    };
  }

  private static <T> List<T> plus(List<T> items, T last) {
    return Stream.concat(items.stream(), Stream.of(last)).toList();
  }
}
