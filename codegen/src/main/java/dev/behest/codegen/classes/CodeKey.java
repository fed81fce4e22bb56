package dev.behest.codegen.classes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.behest.codegen.classes.Classes.Member;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * All of the program's own code that a procedure can reach, without line numbers or names of
 * variables. It errs towards more: using a class brings in all but its uncalled static methods.
 */
public final class CodeKey {
  private static final Set<String> REFLECTION =
      Set.of(
          "java/lang/ClassLoader",
          "java/util/ServiceLoader",
          "java/lang/invoke/MethodHandles",
          "java/io/ObjectInputStream");
  private static final Set<String> FILE_READERS =
      Set.of(
          "java/io/FileInputStream",
          "java/io/FileReader",
          "java/io/RandomAccessFile",
          "java/util/Scanner",
          "java/util/zip/ZipFile");

  private final Classes classes;
  private final Set<String> own;
  private final Set<MethodNode> reached = new HashSet<>();
  private final Deque<Member> todo = new ArrayDeque<>();
  private final Map<String, byte[]> parts = new TreeMap<>();
  private final Set<String> texts = new TreeSet<>();
  private boolean readsFiles;

  public CodeKey(Classes classes, Set<String> own, DeclaredProcedure procedure) {
    this.classes = classes;
    this.own = own;
    add(new Member(procedure.owner(), procedure.method()));
    if (!procedure.operands().stream().allMatch(CodeKey::bringsNoCode)) {
      addWhatArgumentsMayBring();
    }
    while (!todo.isEmpty()) {
      for (AbstractInsnNode insn : todo.removeFirst().method().instructions.toArray()) {
        follow(insn);
      }
    }
  }

  /** The classes and methods, each as bytes, in an order that depends only on their names. */
  public Iterable<byte[]> parts() {
    return parts.values();
  }

  /** Whether it opens files by name, to read them. */
  public boolean readsFiles() {
    return readsFiles;
  }

  /** Its string constants. */
  public Set<String> texts() {
    return texts;
  }

  private static boolean bringsNoCode(Type type) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    return element.getSort() != Type.OBJECT || element.getInternalName().equals("java/lang/String");
  }

  private void addWhatArgumentsMayBring() {
    for (String name : own) {
      ClassNode type = classes.find(name);
      if (type != null && !type.interfaces.contains("dev/behest/hook/Index")) {
        addClass(name);
        for (MethodNode method : type.methods) {
          for (AbstractInsnNode insn : method.instructions.toArray()) {
            if (insn instanceof InvokeDynamicInsnNode && Instructions.lambdaBody(insn) != null) {
              follow(insn);
            }
          }
        }
      }
    }
  }

  private void follow(AbstractInsnNode insn) {
    MethodInsnNode call =
        insn instanceof MethodInsnNode direct ? direct : Instructions.lambdaBody(insn);
    if (call != null) {
      followCall(call);
    } else if (insn instanceof FieldInsnNode field) {
      addClass(field.owner);
    } else if (insn instanceof TypeInsnNode type) {
      addClass(type.desc);
    } else if (insn instanceof LdcInsnNode constant
        && constant.cst instanceof Type type
        && type.getSort() == Type.OBJECT) {
      addClass(type.getInternalName());
    } else if (insn instanceof LdcInsnNode constant && constant.cst instanceof String text) {
      texts.add(text);
    }
  }

  private void followCall(MethodInsnNode call) {
    readsFiles |=
        FILE_READERS.contains(call.owner)
            || (call.owner.equals("java/nio/file/Files")
                && call.name.matches("read.*|lines|newInputStream|newBufferedReader"));
    if (REFLECTION.contains(call.owner)
        || call.owner.startsWith("java/lang/reflect/")
        || call.name.equals("forName")) {
      for (String name : own) {
        ClassNode type = classes.find(name);
        if (type != null) {
          type.methods.forEach(method -> add(new Member(type, method)));
        }
      }
    }
    addClass(call.owner);
    Member target =
        own.contains(call.owner) ? classes.resolve(call.owner, call.name, call.desc) : null;
    if (target != null && own.contains(target.owner().name)) {
      add(target);
    }
  }

  private void addClass(String name) {
    ClassNode type = own.contains(name) && !parts.containsKey(name) ? classes.find(name) : null;
    if (type == null) {
      return;
    }
    StringBuilder shape = new StringBuilder(name + " " + type.superName + type.interfaces);
    type.fields.forEach(
        field ->
            shape
                .append(' ')
                .append(field.access)
                .append(field.name)
                .append(field.desc)
                .append(field.value));
    parts.put(name, shape.toString().getBytes(UTF_8));
    classes.supertypes(name).forEach(parent -> addClass(parent.name));
    for (MethodNode method : type.methods) {
      if ((method.access & ACC_STATIC) == 0 || method.name.equals("<clinit>")) {
        add(new Member(type, method));
      }
    }
  }

  private void add(Member member) {
    if (reached.add(member.method())) {
      parts.put(
          member.owner().name + "." + member.method().name + member.method().desc, bytesOf(member));
      todo.addLast(member);
      addClass(member.owner().name);
    }
  }

  /** A class that holds the one method, with fresh labels, since its own are shared with others. */
  private static byte[] bytesOf(Member member) {
    MethodNode method = member.method();
    Map<LabelNode, LabelNode> labels = new HashMap<>();
    AbstractInsnNode[] code = method.instructions.toArray();
    for (AbstractInsnNode insn : code) {
      if (insn instanceof LabelNode label) {
        labels.put(label, new LabelNode());
      }
    }
    ClassWriter writer = new ClassWriter(0);
    writer.visit(Opcodes.V17, 0, member.owner().name, null, null, null);
    MethodVisitor out = writer.visitMethod(method.access, method.name, method.desc, null, null);
    for (var block : method.tryCatchBlocks) {
      out.visitTryCatchBlock(
          copyOf(block.start, labels),
          copyOf(block.end, labels),
          copyOf(block.handler, labels),
          block.type);
    }
    for (AbstractInsnNode insn : code) {
      if (!(insn instanceof LineNumberNode)) {
        insn.clone(labels).accept(out);
      }
    }
    return writer.toByteArray();
  }

  private static Label copyOf(LabelNode label, Map<LabelNode, LabelNode> copies) {
    return Objects.requireNonNull(copies.get(label)).getLabel();
  }
}
