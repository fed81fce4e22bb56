package dev.behest.codegen.classes;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The unwoven classes that a class loader can see, by internal name. Callers must not edit them.
 */
public final class Classes {
  /** A method and the class that declares it. */
  public record Member(ClassNode owner, MethodNode method) {
    public boolean is(int access) {
      return (method.access & access) != 0;
    }
  }

  private static final String OBJECT = "java/lang/Object";

  private final ClassLoader loader;
  private final Map<String, Optional<ClassNode>> parsed = new ConcurrentHashMap<>();

  public Classes(ClassLoader loader) {
    this.loader = loader;
  }

  public static boolean isJdk(String name) {
    return name.startsWith("java/") || name.startsWith("jdk/") || name.startsWith("sun/");
  }

  public @Nullable ClassNode find(String name) {
    return parsed.computeIfAbsent(name, this::parse).orElse(null);
  }

  /** Finds the declaration that a call to {@code owner} links to. */
  public @Nullable Member resolve(String owner, String name, String descriptor) {
    ClassNode type = find(owner);
    if (type == null) {
      return null;
    }
    for (MethodNode method : type.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return new Member(type, method);
      }
    }
    Member inherited = type.superName == null ? null : resolve(type.superName, name, descriptor);
    for (int i = 0; inherited == null && i < type.interfaces.size(); i++) {
      inherited = resolve(type.interfaces.get(i), name, descriptor);
    }
    return inherited;
  }

  /** The class itself, then its superclasses and interfaces, as far as they can be found. */
  public List<ClassNode> supertypes(String name) {
    Set<ClassNode> found = new LinkedHashSet<>();
    Deque<String> todo = new ArrayDeque<>(List.of(name));
    while (!todo.isEmpty()) {
      ClassNode type = find(todo.removeFirst());
      if (type != null && found.add(type) && type.superName != null) {
        todo.add(type.superName);
        todo.addAll(type.interfaces);
      }
    }
    return List.copyOf(found);
  }

  /** Whether code in the class {@code from} may name {@code type}. */
  public boolean isAccessible(Type type, String from) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    if (element.getSort() != Type.OBJECT) {
      return true;
    }
    String name = element.getInternalName();
    if (packageOf(name).equals(packageOf(from))) {
      return true;
    }
    ClassNode node = find(name);
    return node != null && (node.access & Opcodes.ACC_PUBLIC) != 0;
  }

  /** The verifier treats interfaces as {@code Object}, so only superclasses count. */
  public String commonSuperclass(String first, String second) {
    for (String a = first; a != null; a = superclass(a)) {
      for (String b = second; b != null; b = superclass(b)) {
        if (a.equals(b)) {
          return a;
        }
      }
    }
    return OBJECT;
  }

  public @Nullable ClassNode superclassOf(ClassNode type) {
    return type.superName == null ? null : find(type.superName);
  }

  private @Nullable String superclass(String name) {
    ClassNode node = find(name);
    return node == null ? null : node.superName;
  }

  private static String packageOf(String name) {
    return name.substring(0, name.lastIndexOf('/') + 1);
  }

  private Optional<ClassNode> parse(String name) {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      if (in == null) {
        return Optional.empty();
      }
      ClassNode node = new ClassNode();
      new ClassReader(in)
          .accept(node, isJdk(name) ? ClassReader.SKIP_CODE : ClassReader.SKIP_FRAMES);
      return Optional.of(node);
    } catch (IOException e) {
      throw new UncheckedIOException("Cannot read the class " + name, e);
    }
  }
}
