package dev.behest.codegen.rules;

import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A place in the source.
 *
 * @param number zero if the class was compiled without line numbers
 */
record Line(String file, int number) {
  static Line of(ClassNode owner, AbstractInsnNode insn) {
    for (AbstractInsnNode at = insn; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode line) {
        return new Line(fileOf(owner), line.line);
      }
    }
    return new Line(fileOf(owner), 0);
  }

  /** A class file does not have the line of a method's header, so this is its first statement's. */
  static Line firstOf(ClassNode owner, MethodNode method) {
    for (AbstractInsnNode insn : method.instructions) {
      if (insn instanceof LineNumberNode line) {
        return new Line(fileOf(owner), line.line);
      }
    }
    return new Line(fileOf(owner), 0);
  }

  private static String fileOf(ClassNode owner) {
    return owner.sourceFile != null ? owner.sourceFile : owner.name + ".class";
  }

  @Override
  public String toString() {
    return number == 0 ? file : file + ":" + number;
  }
}
