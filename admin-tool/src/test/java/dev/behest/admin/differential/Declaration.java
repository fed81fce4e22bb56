package dev.behest.admin.differential;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/**
 * A variable of a random program.
 *
 * @param first its first value; for a parameter, the template of the argument
 * @param shown an expression that prints it
 */
record Declaration(Kind kind, String type, String name, String first, String shown) {
  /** An expression that prints them all. */
  static String show(Collection<Declaration> variables) {
    return variables.stream()
        .map(variable -> " + \" %s=\" + %s".formatted(variable.name, variable.shown))
        .collect(joining());
  }

  String statement() {
    return "%s %s = %s;\n".formatted(type, name, first);
  }

  boolean isMutable() {
    return !type.equals(kind.type()) && !type.equals(kind.fill("$B"));
  }
}
