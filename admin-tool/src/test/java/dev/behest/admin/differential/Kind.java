package dev.behest.admin.differential;

import java.util.Locale;
import java.util.Set;

/** The types of value that a program computes with. */
enum Kind {
  BOOLEAN("Boolean", "bitwise"),
  BYTE("Byte", "number whole bitwise"),
  CHAR("Character", "number whole bitwise"),
  SHORT("Short", "number whole bitwise"),
  INT("Integer", "number whole bitwise wide"),
  LONG("Long", "number whole bitwise wide"),
  FLOAT("Float", "number real wide"),
  DOUBLE("Double", "number real wide"),
  STRING("String", "text");

  private final String box;
  private final String tags;

  Kind(String box, String tags) {
    this.box = box;
    this.tags = tags;
  }

  static Kind named(String type) {
    return valueOf(type.toUpperCase(Locale.ROOT));
  }

  String type() {
    return this == STRING ? box : name().toLowerCase(Locale.ROOT);
  }

  /** Ends the names of its variables and procedures. */
  String suffix() {
    return name().charAt(0) + type().substring(1);
  }

  /** The tags of the rules that fit it. */
  Set<String> tags() {
    return Set.of((tags + " " + type()).split(" "));
  }

  String fill(String template) {
    return template.replace("$T", type()).replace("$B", box).replace("$N", suffix());
  }
}
