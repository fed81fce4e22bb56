package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The program's own classes: those of the jars that hold its main class or a procedure. Nothing
 * else is followed, which bounds the work whatever the libraries. Not thread safe.
 */
final class OwnCode {
  /** A static or instance field, and the class that declares it. */
  record Field(ClassNode owner, FieldNode node) {
    String key() {
      return owner.name + "." + node.name;
    }
  }

  /** A jar with more classes than this is taken to have its libraries packed into it. */
  private static final int MOST_OWN_CLASSES = 2000;

  final Classes classes;
  final Effort effort = new Effort();
  private final Set<String> names = new TreeSet<>();
  private final Map<MethodNode, DeclaredProcedure> procedures = new HashMap<>();
  private final Map<String, Set<String>> supertypes = new HashMap<>();
  private final Map<String, List<String>> concreteSubtypes = new HashMap<>();

  OwnCode(
      Classes classes,
      List<Path> jars,
      List<DeclaredProcedure> declared,
      @Nullable String mainClass)
      throws IOException {
    this.classes = classes;
    Set<String> anchors = new HashSet<>();
    if (mainClass != null) {
      anchors.add(mainClass.replace('.', '/'));
    }
    for (DeclaredProcedure procedure : declared) {
      anchors.add(procedure.owner().name);
      if (!procedure.namesFiles()) {
        procedures.put(procedure.method(), procedure);
      }
    }
    for (Path jar : jars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        if (anchors.stream().anyMatch(name -> zip.getEntry(name + ".class") != null)) {
          addClasses(zip, anchors);
        }
      }
    }
  }

  private void addClasses(ZipFile jar, Set<String> anchors) {
    List<String> found = new ArrayList<>();
    int artifacts = 0;
    for (ZipEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName();
      if (name.startsWith("META-INF/maven/") && name.endsWith("/pom.properties")) {
        artifacts++;
      } else if (name.endsWith(".class") && !name.contains("-") && !isApi(name)) {
        found.add(name.substring(0, name.lastIndexOf('.')));
      }
    }
    if (artifacts > 1 || found.size() > MOST_OWN_CLASSES) {
      List<String> domains = anchors.stream().map(OwnCode::domainOf).distinct().toList();
      found.removeIf(name -> !domains.contains(domainOf(name)));
    }
    names.addAll(found);
  }

  private static boolean isApi(String name) {
    String directory = name.substring(0, name.lastIndexOf('/') + 1);
    return directory.equals("dev/behest/") || directory.equals("dev/behest/hook/");
  }

  /** The first two parts of a class's package. */
  private static String domainOf(String name) {
    int first = name.indexOf('/');
    return name.substring(0, Math.max(first, name.indexOf('/', first + 1)) + 1);
  }

  boolean has(String name) {
    return names.contains(name);
  }

  boolean hasBody(Member member) {
    return has(member.owner().name) && member.method().instructions.size() > 0;
  }

  List<Member> methods() {
    List<Member> methods = new ArrayList<>();
    for (String name : names) {
      ClassNode node = classes.find(name);
      if (node != null) {
        node.methods.forEach(method -> methods.add(new Member(node, method)));
      }
    }
    return methods;
  }

  /** Returns null unless calls to the method are orders. */
  @Nullable DeclaredProcedure procedure(MethodNode method) {
    return procedures.get(method);
  }

  /** Returns null unless one of the program's classes declares the field. */
  @Nullable Field field(String owner, String name) {
    ClassNode type = has(owner) ? classes.find(owner) : null;
    if (type == null) {
      return null;
    }
    for (FieldNode field : type.fields) {
      if (field.name.equals(name)) {
        return new Field(type, field);
      }
    }
    Field inherited = null;
    for (int i = 0; inherited == null && i < type.interfaces.size(); i++) {
      inherited = field(type.interfaces.get(i), name);
    }
    return inherited != null ? inherited : field(type.superName, name);
  }

  /** The type itself is among them. */
  Set<String> supertypes(String name) {
    Set<String> all = supertypes.get(name);
    if (all == null) {
      all = new HashSet<>(Set.of(name));
      supertypes.put(name, all);
      ClassNode node = name.startsWith("[") ? null : classes.find(name);
      if (node != null && node.superName != null) {
        all.addAll(supertypes(node.superName));
        for (String implemented : node.interfaces) {
          all.addAll(supertypes(implemented));
        }
      }
    }
    return all;
  }

  /** The program's classes that an object of this type can have. */
  List<String> concreteSubtypes(String type) {
    return concreteSubtypes.computeIfAbsent(
        type,
        _ ->
            names.stream()
                .filter(name -> supertypes(name).contains(type) && !is(name, Opcodes.ACC_ABSTRACT))
                .toList());
  }

  boolean is(String type, int access) {
    ClassNode node = classes.find(type);
    return node != null && (node.access & access) != 0;
  }
}
