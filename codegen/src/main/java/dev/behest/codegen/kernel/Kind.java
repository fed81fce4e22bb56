package dev.behest.codegen.kernel;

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

  String local(int index) {
    return prefix + "v" + index;
  }

  String stack(int index) {
    return prefix + "s" + index;
  }

  String zero() {
    return this == REFERENCE ? "ref(0, 0)" : "0";
  }
}
