package dev.behest.codegen.files;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.analysis.Value;

/**
 * Where a value comes from, should it name a file. With no bit set, that is a name that the
 * procedure has put together itself.
 *
 * @param unmade the instruction that allocated it, until its constructor has run
 */
record Source(int bits, int size, @Nullable AbstractInsnNode unmade) implements Value {
  /** An unmarked {@code Path} or {@code File} parameter, or what is inside that. */
  static final int INPUT = 1;

  /** Its parent, or a name made from its own. */
  static final int BESIDE_INPUT = 2;

  static final int OUTPUT = 4;

  /** A scratch or temporary file, a result, or something that came inside an object. */
  static final int OTHER = 8;

  @Override
  public int getSize() {
    return size;
  }

  static int beside(int bits) {
    return (bits & INPUT) == 0 ? bits : (bits & ~INPUT) | BESIDE_INPUT;
  }
}
