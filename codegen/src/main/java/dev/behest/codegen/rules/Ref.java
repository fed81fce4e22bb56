package dev.behest.codegen.rules;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Stands for some of a running program's objects. Compared by identity. */
final class Ref {
  enum Kind {
    /** An unmarked parameter and all that it reaches. */
    PARAMETER,
    /** The value of one of the program's static fields and all that it reaches. */
    STATIC,
    /** What one instruction makes. */
    MADE,
    OTHER
  }

  /** Any object that may be written, or whose origin is not known. */
  static final Ref UNKNOWN = new Ref(Kind.OTHER, "unknown", null);

  /** What unseen code could have put here, though it hardly would. Only a proof minds it. */
  static final Ref UNSEEN = new Ref(Kind.OTHER, "unseen", null);

  /** No object, but a sign that a loop makes the value each of its other refs in turn. */
  static final Ref SWAPPED = new Ref(Kind.OTHER, "swapped", null);

  final Kind kind;

  /** A parameter's name in messages, a static field's key, or a made object's class. */
  final String name;

  final @Nullable InvokeDynamicInsnNode lambda;

  Ref(Kind kind, String name, @Nullable InvokeDynamicInsnNode lambda) {
    this.kind = kind;
    this.name = name;
    this.lambda = lambda;
  }

  /** Whether a procedure must leave it alone. */
  boolean isBorrowed() {
    return kind == Kind.PARAMETER || kind == Kind.STATIC;
  }
}
