package dev.behest.codegen.kernel;

import static dev.behest.codegen.classes.Instructions.simpleName;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodNode;

/** The classes that a loader can see, read as bytes so that none is loaded or initialized. */
final class ClassFiles {
  /** A method with the class that declares it. */
  record Method(ClassNode owner, MethodNode node) {
    /** The file and line of an instruction. */
    String place(AbstractInsnNode instruction) {
      for (var at = instruction; at != null; at = at.getPrevious()) {
        if (at instanceof LineNumberNode line && owner.sourceFile != null) {
          return owner.sourceFile + ":" + line.line;
        }
      }
      return simpleName(owner.name) + "." + node.name;
    }

    /** The file and line where the code starts. */
    String place() {
      for (AbstractInsnNode instruction : node.instructions) {
        if (instruction.getOpcode() >= 0) {
          return place(instruction);
        }
      }
      return simpleName(owner.name) + "." + node.name;
    }
  }

  /** A field with the class that declares it. */
  record Field(ClassNode owner, FieldNode node) {}

  private final ClassLoader loader;
  private final Map<String, ClassNode> classes = new HashMap<>();

  ClassFiles(ClassLoader loader) {
    this.loader = loader;
  }

  static boolean isJdk(String internalName) {
    return internalName.startsWith("java/");
  }

  /** Looks in {@code owner} and its superclasses, as a static call does. */
  @Nullable Method method(String owner, String name, String descriptor) {
    for (ClassNode type = read(owner); type != null; type = read(type.superName)) {
      for (MethodNode method : type.methods) {
        if (method.name.equals(name) && method.desc.equals(descriptor)) {
          return new Method(type, method);
        }
      }
    }
    return null;
  }

  /** Looks in {@code owner}, its interfaces and its superclasses, as the JVM does. */
  @Nullable Field field(@Nullable String owner, String name) {
    ClassNode type = read(owner);
    if (type == null) {
      return null;
    }
    for (FieldNode field : type.fields) {
      if (field.name.equals(name)) {
        return new Field(type, field);
      }
    }
    for (String parent : type.interfaces) {
      Field constant = field(parent, name);
      if (constant != null) {
        return constant;
      }
    }
    return field(type.superName, name);
  }

  boolean isFinal(String name) {
    ClassNode type = read(name);
    return type != null && (type.access & Opcodes.ACC_FINAL) != 0;
  }

  boolean isThrowable(String name) {
    for (ClassNode type = read(name); type != null; type = read(type.superName)) {
      if (type.name.equals("java/lang/Throwable")) {
        return true;
      }
    }
    return false;
  }

  private @Nullable ClassNode read(@Nullable String name) {
    if (name == null || classes.containsKey(name)) {
      return classes.get(name);
    }
    ClassLoader source = isJdk(name) ? ClassLoader.getPlatformClassLoader() : loader;
    try (InputStream in = source.getResourceAsStream(name + ".class")) {
      if (in == null) {
        return null;
      }
      var type = new ClassNode();
      new ClassReader(in).accept(type, ClassReader.SKIP_FRAMES);
      classes.put(name, type);
      return type;
    } catch (IOException | IllegalArgumentException e) {
      return null; // Unreadable, or newer than ASM. The caller refuses what it cannot find.
    }
  }
}
