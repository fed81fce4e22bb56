package dev.behest.codegen.files;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Where a value comes from, should it name a file. With no bit set, that is a name that the
 * procedure has put together itself.
 *
 * @param allocation the instruction of this method that made it
 */
record Source(int bits, int size, @Nullable AbstractInsnNode allocation) implements Value {
  /** An unmarked {@code Path} or {@code File} parameter, or what is inside that. */
  static final int INPUT = 1;

  /** Its parent, or a name made from its own. */
  static final int BESIDE_INPUT = 2;

  static final int OUTPUT = 4;

  /** A scratch or temporary file, a result, or something that came inside an object. */
  static final int OTHER = 8;

  /** Beside the bits above: a path that may begin with a client's own directory, or holds one. */
  static final int PATH = 16;

  /** The same for text. */
  static final int TEXT = 32;

  static final int WHOLE = PATH | TEXT;

  @Override
  public int getSize() {
    return size;
  }

  static int beside(int bits) {
    return (bits & INPUT) == 0 ? bits : (bits & ~INPUT) | BESIDE_INPUT;
  }

  boolean isSameObjectAs(Source other) {
    return allocation != null && allocation.equals(other.allocation);
  }

  static int asPath(int bits) {
    return (bits & WHOLE) == 0 ? bits : (bits & ~WHOLE) | PATH;
  }

  static int asText(int bits) {
    return (bits & WHOLE) == 0 ? bits : (bits & ~WHOLE) | TEXT;
  }

  /** For a value of which only the type is known. */
  static int unknown(Type type) {
    if (type.getSort() < Type.ARRAY || type.getClassName().startsWith("java.lang.String")) {
      return 0;
    }
    return FileCalls.isFile(type.getSort() == Type.ARRAY ? type.getElementType() : type)
        ? OTHER | PATH
        : OTHER;
  }
}
