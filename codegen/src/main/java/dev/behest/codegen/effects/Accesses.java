package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;

import dev.behest.hook.Access;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Recognizes the instructions that are an {@link Access}. Whether the receiver really is one of the
 * JDK's plain collections is seen at run time.
 */
public final class Accesses {
  private static final String OBJECT = "Ljava/lang/Object;";

  private static final Set<String> COLLECTION_TYPES =
      Set.of(
          "java/lang/Iterable",
          "java/nio/file/DirectoryStream",
          "java/util/Collection",
          "java/util/List",
          "java/util/ArrayList",
          "java/util/LinkedList",
          "java/util/Queue",
          "java/util/Deque",
          "java/util/ArrayDeque",
          "java/util/Set",
          "java/util/LinkedHashSet",
          "java/util/HashSet",
          "java/util/Map",
          "java/util/HashMap",
          "java/util/LinkedHashMap",
          "java/util/TreeMap",
          "java/util/SortedMap",
          "java/util/NavigableMap",
          "java/util/Map$Entry",
          "java/util/Iterator");

  /** Only a list's {@code add} can be held back. */
  private static final Set<String> NEVER_LISTS =
      Set.of("java/util/Set", "java/util/HashSet", "java/util/LinkedHashSet");

  private static final Set<String> VIEWS =
      Set.of("iterator", "subList", "keySet", "entrySet", "values");
  private static final Set<String> READS =
      Set.of("isEmpty", "getFirst", "getLast", "hasNext", "next", "getKey", "getValue");

  private Accesses() {}

  public static @Nullable Access of(AbstractInsnNode insn) {
    int opcode = insn.getOpcode();
    if (opcode >= IALOAD && opcode <= SALOAD) {
      return Access.ELEMENT;
    } else if (opcode >= IASTORE && opcode <= SASTORE) {
      return Access.STORE;
    } else if (!(insn instanceof MethodInsnNode call) || opcode == INVOKESPECIAL) {
      return null;
    } else if (call.owner.equals("java/io/PrintStream") || call.owner.equals("java/lang/IO")) {
      return ofPrint(call);
    } else {
      return COLLECTION_TYPES.contains(call.owner) ? ofCollection(call) : null;
    }
  }

  private static @Nullable Access ofPrint(MethodInsnNode call) {
    return switch (call.name) {
      case "print" -> Access.PRINT;
      case "println" -> Access.PRINT_LINE;
      case "printf", "format" ->
          call.desc.startsWith("(Ljava/lang/String;[") && call.getNext().getOpcode() == POP
              ? Access.PRINT_FORMATTED
              : null;
      default -> null;
    };
  }

  private static @Nullable Access ofCollection(MethodInsnNode call) {
    // The old value that set and put return is not known until the write is made.
    boolean dropsResult = call.getNext().getOpcode() == POP;
    return switch (call.name + call.desc.substring(0, call.desc.indexOf(')') + 1)) {
      case "add(" + OBJECT + ")" -> NEVER_LISTS.contains(call.owner) ? null : Access.ADD;
      case "set(I" + OBJECT + ")" -> dropsResult ? Access.SET : null;
      case "put(" + OBJECT + OBJECT + ")" -> dropsResult ? Access.PUT : null;
      case "get(I)" -> Access.GET;
      case "get(" + OBJECT + ")" -> Access.LOOK_UP;
      case "size()" -> Access.SIZE;
      case "containsKey(" + OBJECT + ")" -> Access.SEARCH;
      default -> VIEWS.contains(call.name) || READS.contains(call.name) ? Access.READ : null;
    };
  }

  /** Whether the call returns an object through which its receiver can be read. */
  public static boolean returnsView(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call
        && of(call) == Access.READ
        && (VIEWS.contains(call.name)
            || (call.getNext() instanceof TypeInsnNode cast
                && cast.desc.equals("java/util/Map$Entry")));
  }

  static boolean returnsIterator(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call && call.name.equals("iterator") && of(call) != null;
  }

  static boolean stepsIterator(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call
        && (call.name.equals("next") || call.name.equals("hasNext"))
        && of(call) != null;
  }
}
