package dev.behest.codegen.files;

import java.util.List;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * The calls whose outcome depends on how a path begins. On another client it begins with that
 * client's directory, which is taken off again only in results, messages and console lines.
 */
final class WholeNames {
  /** What a call does with a whole name. */
  enum Use {
    NONE,
    /** As is needed to tell another program where its files are. */
    WRITES,
    EXAMINES
  }

  private static final Pattern OF_PATH =
      Pattern.compile("isAbsolute|getNameCount|getRoot|subpath|iterator|spliterator|forEach");
  private static final Pattern PAIRS = Pattern.compile("startsWith|equals|compareTo|relativize");
  private static final Pattern HARMLESS =
      Pattern.compile("endsWith|concat|toString|isEmpty|formatted");
  private static final Pattern EDITS = Pattern.compile("replace.*|getBytes|split|trim|strip");
  private static final Pattern LOOKS_UP =
      Pattern.compile(
          "equals.*|contains.*|(starts|ends)With|(lastI|i)ndexOf|compareTo.*|get|getOrDefault|getProperty|match.*|hash.*");
  private static final Pattern WRITES = Pattern.compile("write.*|print.*|format|append");
  private static final Pattern GATHERS = Pattern.compile("append|insert|add.*|put");

  private WholeNames() {}

  /** {@code operands} are {@link Source} bits, with the receiver's first. */
  static Use useOf(MethodInsnNode call, List<Integer> operands) {
    int first = operands.isEmpty() ? 0 : operands.getFirst();
    int others = operands.stream().skip(1).reduce(0, (a, b) -> a | b);
    if (FileCalls.isFile(Type.getObjectType(call.owner))) {
      boolean isOfPath =
          OF_PATH.matcher(call.name).matches()
              || (call.name.equals("getName") && operands.size() == 2);
      boolean isPaired = PAIRS.matcher(call.name).matches() && operands.contains(0);
      return (isOfPath || isPaired) && ((first | others) & Source.WHOLE) != 0
          ? Use.EXAMINES
          : Use.NONE;
    } else if (call.owner.equals("java/lang/String")
        && call.getOpcode() != Opcodes.INVOKESTATIC
        && (first & Source.TEXT) != 0) {
      return HARMLESS.matcher(call.name).matches() || isTestOfEnding(call)
          ? Use.NONE
          : EDITS.matcher(call.name).matches() ? Use.WRITES : Use.EXAMINES;
    } else if (LOOKS_UP.matcher(call.name).matches() && !FileCalls.onlyNames(call)) {
      int examined = call.getOpcode() == Opcodes.INVOKESTATIC ? first | others : others;
      return (examined & Source.TEXT) != 0 ? Use.EXAMINES : Use.NONE;
    }
    boolean isConsole = first == 0 && call.owner.equals("java/io/PrintStream");
    return call.owner.matches("java/n?io/.*|java/util/Formatter")
            && !isConsole
            && WRITES.matcher(call.name).matches()
            && (others & Source.WHOLE) != 0
        ? Use.WRITES
        : Use.NONE;
  }

  /** Whether it puts its other operands into its first. */
  static boolean gathers(AbstractInsnNode insn) {
    return insn.getOpcode() == Opcodes.AASTORE
        || (insn instanceof MethodInsnNode call
            && call.getOpcode() != Opcodes.INVOKESTATIC
            && call.owner.matches("java/(lang|util)/.*")
            && GATHERS.matcher(call.name).matches());
  }

  /** As in {@code name.toLowerCase().endsWith(".gz")}. */
  private static boolean isTestOfEnding(MethodInsnNode call) {
    return call.name.matches("to(Lower|Upper)Case")
        && call.getNext().getOpcode() == Opcodes.LDC
        && call.getNext().getNext() instanceof MethodInsnNode test
        && test.name.equals("endsWith");
  }
}
