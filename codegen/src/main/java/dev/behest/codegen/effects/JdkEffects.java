package dev.behest.codegen.effects;

import dev.behest.codegen.effects.Effect.Writes;
import dev.behest.codegen.effects.Guard.Reads;
import dev.behest.codegen.files.FileCalls;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * What is known of the JDK's methods. A method that could call back into the program, through
 * {@code toString}, {@code equals} or a function, is not listed.
 */
final class JdkEffects {
  /** Classes whose methods do nothing as long as they are given only primitives and such values. */
  private static final Set<String> VALUE_CLASSES =
      Set.of(
          "java/lang/Math",
          "java/lang/StrictMath",
          "java/lang/String",
          "java/lang/Boolean",
          "java/lang/Character",
          "java/lang/Byte",
          "java/lang/Short",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double");

  private static final Set<String> WRITERS_AMONG_VALUE_CLASSES =
      Set.of("random", "getChars", "getBytes", "toChars");

  /** Methods that only store or return the objects that they are given. */
  private static final Map<String, Set<String>> HARMLESS =
      Map.of(
          "java/lang/Object", Set.of("<init>", "getClass"),
          "java/lang/Record", Set.of("<init>"),
          "java/lang/Enum", Set.of("ordinal", "name"),
          "java/lang/String", Set.of("equals"),
          "java/util/Arrays", Set.of("copyOf", "copyOfRange", "asList"),
          "java/util/List", Set.of("of"),
          "java/util/Optional", Set.of("of", "ofNullable", "empty", "get", "isPresent", "isEmpty"));

  /** Methods that change only their receiver, when that is of exactly this class. */
  private static final Map<String, Set<String>> SELF_CONTAINED =
      Map.of(
          "java/util/ArrayList", Set.of("add", "set", "get", "size", "isEmpty"),
          "java/util/ArrayDeque", Set.of("add", "addFirst", "addLast", "push", "size", "isEmpty"));

  private static final Set<String> COLLECTIONS =
      Set.of(
          "java/util/ArrayList",
          "java/util/LinkedList",
          "java/util/ArrayDeque",
          "java/util/HashSet",
          "java/util/HashMap",
          "java/util/LinkedHashMap",
          "java/util/TreeMap");

  /** The interface has the default methods of the other two. */
  private static final Set<String> GENERATORS =
      Set.of("java/util/Random", "java/util/SplittableRandom", "java/util/random/RandomGenerator");

  private JdkEffects() {}

  /** The effect of a call that is known to land in the class {@code owner}. */
  static Effect of(String owner, String name, String descriptor) {
    boolean looksIn =
        descriptor.substring(0, descriptor.indexOf(')')).contains("[")
            || SELF_CONTAINED.containsKey(owner)
            || name.equals("arraycopy");
    return Effect.of(writes(owner, name, descriptor), looksIn ? Reads.OPERANDS : Reads.NOTHING);
  }

  private static Writes writes(String owner, String name, String descriptor) {
    if (HARMLESS.getOrDefault(owner, Set.of()).contains(name)
        || (name.equals("requireNonNull")
            && owner.equals("java/util/Objects")
            && isUnary(descriptor))
        || (VALUE_CLASSES.contains(owner)
            && takesOnlyValues(descriptor)
            && !WRITERS_AMONG_VALUE_CLASSES.contains(name))) {
      return Writes.NOTHING;
    }
    if (SELF_CONTAINED.getOrDefault(owner, Set.of()).contains(name)
        || (COLLECTIONS.contains(owner) && name.equals("<init>") && takesOnlyValues(descriptor))
        || (GENERATORS.contains(owner)
            && (name.equals("<init>") || name.startsWith("next"))
            && !descriptor.contains("["))
        || (owner.equals("java/lang/StringBuilder")
            && takesOnlyValues(descriptor)
            && !name.equals("getChars"))
        || (owner.matches("java/lang/\\w*Exception")
            && name.equals("<init>")
            && takesOnlyValues(descriptor))
        || (owner.equals("java/util/Arrays") && name.equals("fill"))) {
      return Writes.FIRST;
    }
    return owner.equals("java/lang/System") && name.equals("arraycopy")
        ? Writes.THIRD
        : Writes.ANYTHING;
  }

  /**
   * What the call's last operand must turn out to be for it to do nothing, if there is such a
   * thing.
   */
  static @Nullable Reads harmlessAfterCheck(MethodInsnNode call) {
    if (call.owner.equals("java/lang/String")
        && (call.name.startsWith("format")
            || (call.name.equals("valueOf") && call.desc.startsWith("(Ljava/lang/Object;")))) {
      return Reads.SCALARS;
    } else if (FileCalls.onlyAsks(call)) {
      return Reads.FILE;
    }
    boolean copies = call.name.equals("<init>") && call.desc.equals("(Ljava/util/Collection;)V");
    return copies && call.owner.equals("java/util/ArrayList") ? Reads.COLLECTION : null;
  }

  static boolean returnsFresh(String owner, String name) {
    return (owner.startsWith("[") && name.equals("clone"))
        || (owner.equals("java/util/Arrays") && name.startsWith("copyOf"))
        || (owner.equals("java/lang/String") && name.equals("toCharArray"));
  }

  static boolean isHarmless(InvokeDynamicInsnNode call) {
    return switch (call.bsm.getOwner()) {
      case "java/lang/invoke/LambdaMetafactory", "java/lang/runtime/SwitchBootstraps" -> true;
      case "java/lang/invoke/StringConcatFactory" -> takesOnlyValues(call.desc);
      default -> false;
    };
  }

  private static boolean isUnary(String descriptor) {
    return Type.getArgumentCount(descriptor) == 1;
  }

  private static boolean takesOnlyValues(String descriptor) {
    return Arrays.stream(Type.getArgumentTypes(descriptor))
        .map(type -> type.getSort() == Type.ARRAY ? type.getElementType() : type)
        .allMatch(
            type ->
                type.getSort() != Type.OBJECT || VALUE_CLASSES.contains(type.getInternalName()));
  }
}
