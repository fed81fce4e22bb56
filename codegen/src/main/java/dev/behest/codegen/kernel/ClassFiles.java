package dev.behest.codegen.kernel;

import static dev.behest.codegen.classes.Instructions.simpleName;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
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

  boolean mayBeOverridden(MethodInsnNode call, Method method) {
    ClassNode type = read(call.owner);
    return (call.getOpcode() == Opcodes.INVOKEVIRTUAL
            || call.getOpcode() == Opcodes.INVOKEINTERFACE)
        && (method.node().access & (Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL)) == 0
        && (type == null || (type.access & Opcodes.ACC_FINAL) == 0);
  }

  /** Returns the reads that a getter makes, each from the last one's result. Otherwise none. */
  List<AbstractInsnNode> readsOfGetter(MethodInsnNode call) {
    Method method = isJdk(call.owner) ? null : method(call.owner, call.name, call.desc);
    if (method == null
        || !call.desc.startsWith("()")
        || (method.node().access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNCHRONIZED)) != 0
        || mayBeOverridden(call, method)) {
      return List.of();
    }
    List<AbstractInsnNode> code =
        Stream.of(method.node().instructions.toArray())
            .filter(insn -> insn.getOpcode() >= 0)
            .toList();
    if (code.size() < 3
        || code.getFirst().getOpcode() != Opcodes.ALOAD
        || code.getLast().getOpcode() < Opcodes.IRETURN
        || code.getLast().getOpcode() > Opcodes.ARETURN) {
      return List.of();
    }
    List<AbstractInsnNode> reads = code.subList(1, code.size() - 1);
    return reads.stream()
            .map(AbstractInsnNode::getOpcode)
            .allMatch(List.of(Opcodes.GETFIELD, Opcodes.ARRAYLENGTH)::contains)
        ? reads
        : List.of();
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
