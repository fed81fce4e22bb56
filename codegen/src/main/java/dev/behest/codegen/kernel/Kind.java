package dev.behest.codegen.kernel;

import java.util.Arrays;
import org.objectweb.asm.Type;

/** The types that the JVM computes with, and their names in C. */
enum Kind {
  INT("int", "i"),
  LONG("long", "l"),
  FLOAT("float", "f"),
  DOUBLE("double", "d"),
  REFERENCE("Ref", "a");

  final String cType;
  private final String prefix;

  Kind(String cType, String prefix) {
    this.cType = cType;
    this.prefix = prefix;
  }

  /** Void counts as int, so that every C function can return in the same way. */
  static Kind of(Type type) {
    return switch (type.getSort()) {
      case Type.LONG -> LONG;
      case Type.FLOAT -> FLOAT;
      case Type.DOUBLE -> DOUBLE;
      case Type.ARRAY, Type.OBJECT -> REFERENCE;
      default -> INT;
    };
  }

  /** The kind of a variable that {@link #local} or {@link #stack} has named. */
  static Kind ofVariable(String name) {
    return Arrays.stream(values())
        .filter(kind -> name.startsWith(kind.prefix))
        .findFirst()
        .orElseThrow();
  }

  /** Returns the value that a word of a kernel's arguments holds. */
  String unpack(String word) {
    return switch (this) {
      case INT, FLOAT -> "as_%s((uint) %s)".formatted(cType, word);
      case LONG, DOUBLE -> "as_%s(%s)".formatted(cType, word);
      case REFERENCE -> "target(heap, %s)".formatted(word);
    };
  }

  String local(int index) {
    return prefix + "v" + index;
  }

  String stack(int index) {
    return prefix + "s" + index;
  }

  String zero() {
    return this == REFERENCE ? "ref(heap, 0)" : "0";
  }
}
