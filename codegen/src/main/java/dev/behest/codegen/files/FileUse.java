package dev.behest.codegen.files;

import static java.util.Objects.requireNonNullElse;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * What a procedure is seen to do with files. It misses what libraries and other programs do, so the
 * runtime checks too.
 *
 * @param plainBecause why its calls must run in their caller, as in "writes a file that is not
 *     marked @Out (Main.java:3)"; null if they can be orders
 * @param byName where it opens a file by a name that is no parameter of its own
 * @param keepsOutput whether it may build on what is at an {@code @Out} path already
 * @param makesDirectories whether it may make all the directories on the way to a path
 */
public record FileUse(
    @Nullable String plainBecause,
    List<Site> byName,
    boolean startsPrograms,
    boolean keepsOutput,
    boolean makesDirectories) {
  private static final Pattern CLASS_NAME = Pattern.compile("L([\\w/$]+)[;<]");

  /** One call, such as {@code Files.readString}. */
  public record Site(String file, int line, String call, boolean writes) {}

  public static FileUse of(Classes classes, DeclaredProcedure procedure) {
    return new FileFlow(classes).follow(procedure);
  }

  public boolean writesByName() {
    return byName.stream().anyMatch(Site::writes);
  }

  /** If not, its calls are orders whatever it does. */
  public static boolean concerns(Classes classes, DeclaredProcedure procedure) {
    return FileCalls.isFile(Type.getReturnType(procedure.method().desc))
        || takesFiles(classes, procedure);
  }

  /** Goes by the declared types of its parameters, their type arguments and their fields. */
  static boolean takesFiles(Classes classes, DeclaredProcedure procedure) {
    String signature = requireNonNullElse(procedure.method().signature, "()");
    Deque<String> left = new ArrayDeque<>(List.of(signature.substring(0, signature.indexOf(')'))));
    procedure.operands().forEach(type -> left.add(type.getDescriptor()));
    Set<String> seen = new HashSet<>();
    while (!left.isEmpty()) {
      for (Matcher found = CLASS_NAME.matcher(left.remove()); found.find(); ) {
        String name = found.group(1);
        if (FileCalls.isFile(Type.getObjectType(name))) {
          return true;
        }
        ClassNode node = Classes.isJdk(name) || !seen.add(name) ? null : classes.find(name);
        if (node != null) {
          Stream.ofNullable(node.superName).forEach(parent -> left.add("L" + parent + ";"));
          node.fields.stream()
              .filter(field -> (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_TRANSIENT)) == 0)
              .forEach(field -> left.add(requireNonNullElse(field.signature, field.desc)));
        }
      }
    }
    return false;
  }
}
