package dev.behest.codegen.kernel;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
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

  private final ClassLoader loader;
  private final Map<String, ClassNode> classes = new HashMap<>();

  ClassFiles(ClassLoader loader) {
    this.loader = loader;
  }

  static String simpleName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1).replace('$', '.');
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
