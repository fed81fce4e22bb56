package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.behest.codegen.weave.Step.Operand;
import dev.behest.hook.Hooks;
import dev.behest.hook.Unready;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The locals that the weaver adds to a method, and the code that works on them.
 *
 * <p>Each stack position and each local that ever holds an unready value has a shadow. A shadow is
 * null whenever its value is real, so paths with and without an order can meet.
 */
final class Shadows {
  private static final Map<String, String> HOOK_DESCRIPTORS =
      Arrays.stream(Hooks.class.getDeclaredMethods())
          .collect(Collectors.toMap(Method::getName, Type::getMethodDescriptor, (a, _) -> a));

  private final int scope;
  private final Map<Integer, Integer> ofStack = new TreeMap<>();
  private final Map<Integer, Integer> ofLocal = new TreeMap<>();
  private final Map<Integer, Integer> spills = new TreeMap<>();
  private int nextFree;

  Shadows(int firstFree) {
    scope = firstFree;
    nextFree = firstFree + 1;
  }

  int ofStack(int position) {
    return ofStack.computeIfAbsent(position, _ -> nextFree++);
  }

  int ofLocal(int local) {
    return ofLocal.computeIfAbsent(local, _ -> nextFree++);
  }

  boolean hasShadow(int local) {
    return ofLocal.containsKey(local);
  }

  void clearAll(MethodVisitor out) {
    clear(out, scope);
    clearStack(out);
    ofLocal.values().forEach(shadow -> clear(out, shadow));
  }

  void clearStack(MethodVisitor out) {
    ofStack.values().forEach(shadow -> clear(out, shadow));
  }

  static void clear(MethodVisitor out, int shadow) {
    out.visitInsn(ACONST_NULL);
    out.visitVarInsn(ASTORE, shadow);
  }

  void loadScope(MethodVisitor out) {
    out.visitVarInsn(ALOAD, scope);
  }

  void storeScope(MethodVisitor out) {
    out.visitVarInsn(ASTORE, scope);
  }

  /** Calls a hook whose last parameter is the scope. */
  void callWithScope(MethodVisitor out, String hook) {
    loadScope(out);
    call(out, hook);
  }

  static void call(MethodVisitor out, String hook) {
    out.visitMethodInsn(
        INVOKESTATIC, Type.getInternalName(Hooks.class), hook, HOOK_DESCRIPTORS.get(hook), false);
  }

  /** Runs {@code code} with {@code operand} on top, by setting aside the operands above it. */
  void withOnTop(MethodVisitor out, Step step, Operand operand, Consumer<MethodVisitor> code) {
    List<Operand> above =
        step.operands().stream().filter(other -> other.position() > operand.position()).toList();
    for (Operand other : above.reversed()) {
      out.visitVarInsn(other.type().getOpcode(ISTORE), spill(other.position()));
    }
    code.accept(out);
    for (Operand other : above) {
      out.visitVarInsn(other.type().getOpcode(ILOAD), spill(other.position()));
    }
  }

  /** Moves all the operands to locals, from where {@link #load} copies one. */
  void spill(MethodVisitor out, Step step) {
    for (Operand operand : step.operands().reversed()) {
      out.visitVarInsn(operand.type().getOpcode(ISTORE), spill(operand.position()));
    }
  }

  void reload(MethodVisitor out, Step step) {
    step.operands().forEach(operand -> load(out, operand));
  }

  void load(MethodVisitor out, Operand spilled) {
    out.visitVarInsn(spilled.type().getOpcode(ILOAD), spill(spilled.position()));
  }

  void loadShadow(MethodVisitor out, @Nullable Operand unready) {
    if (unready == null) {
      out.visitInsn(ACONST_NULL);
    } else {
      out.visitVarInsn(ALOAD, ofStack(unready.position()));
    }
  }

  /** The local that holds a stack entry while it is set aside. */
  int spill(int position) {
    return spills.computeIfAbsent(
        position,
        _ -> {
          nextFree += 2;
          return nextFree - 2;
        });
  }

  void awaitIfBound(MethodVisitor out, Operand top) {
    Label unbound = new Label();
    loadShadow(out, top);
    call(out, "ifBound");
    out.visitJumpInsn(IFNULL, unbound);
    await(out, top.type(), ofStack(top.position()), top.copyOf());
    out.visitLabel(unbound);
  }

  /** Replaces the placeholder on top with the real value, also in the local {@code copyOf}. */
  void await(MethodVisitor out, Type type, int shadow, int copyOf) {
    Label ready = new Label();
    out.visitVarInsn(ALOAD, shadow);
    out.visitJumpInsn(IFNULL, ready);
    pop(out, type);
    out.visitVarInsn(ALOAD, shadow);
    out.visitMethodInsn(
        INVOKEINTERFACE,
        Type.getInternalName(Unready.class),
        "await",
        "()Ljava/lang/Object;",
        true);
    unbox(out, type);
    clear(out, shadow);
    if (copyOf != Readiness.NO_LOCAL) {
      out.visitInsn(type.getSize() == 2 ? DUP2 : DUP);
      out.visitVarInsn(type.getOpcode(ISTORE), copyOf);
      clear(out, ofLocal(copyOf));
    }
    out.visitLabel(ready);
  }

  /** Pops a reference, and unless it is null runs {@code other} instead of the instruction. */
  static void insteadUnlessNull(
      MethodVisitor before, MethodVisitor after, Consumer<MethodVisitor> other) {
    Label original = new Label();
    Label done = new Label();
    before.visitJumpInsn(IFNULL, original);
    other.accept(before);
    before.visitJumpInsn(GOTO, done);
    before.visitLabel(original);
    after.visitLabel(done);
  }

  void openScope(MethodVisitor out) {
    callWithScope(out, "open");
    storeScope(out);
  }

  void convert(MethodVisitor out, int shadow, Type target) {
    out.visitVarInsn(ALOAD, shadow);
    pushClass(out, target);
    callWithScope(out, "convert");
    out.visitVarInsn(ASTORE, shadow);
  }

  void clearOperands(MethodVisitor out, Step step) {
    for (Operand operand : step.operands()) {
      if (operand.unready()) {
        clear(out, ofStack(operand.position()));
      }
    }
  }

  static void pushClass(MethodVisitor out, Type type) {
    if (type.getSort() < Type.ARRAY) {
      out.visitFieldInsn(GETSTATIC, Conversions.boxOf(type), "TYPE", "Ljava/lang/Class;");
    } else {
      out.visitLdcInsn(type);
    }
  }

  static void box(MethodVisitor out, Type type) {
    if (type.getSort() < Type.ARRAY) {
      String box = Conversions.boxOf(type);
      out.visitMethodInsn(INVOKESTATIC, box, "valueOf", "(" + type + ")L" + box + ";", false);
    }
  }

  static void pop(MethodVisitor out, Type type) {
    out.visitInsn(type.getSize() == 2 ? POP2 : POP);
  }

  static void pushPlaceholder(MethodVisitor out, Type type) {
    out.visitInsn(
        switch (type.getSort()) {
          case Type.ARRAY, Type.OBJECT -> ACONST_NULL;
          case Type.LONG -> LCONST_0;
          case Type.FLOAT -> FCONST_0;
          case Type.DOUBLE -> DCONST_0;
          default -> ICONST_0;
        });
  }

  private static void unbox(MethodVisitor out, Type type) {
    switch (type.getSort()) {
      case Type.ARRAY, Type.OBJECT -> out.visitTypeInsn(CHECKCAST, type.getInternalName());
      case Type.INT -> call(out, "intOf");
      default -> {
        String box = Conversions.boxOf(type);
        out.visitTypeInsn(CHECKCAST, box);
        out.visitMethodInsn(INVOKEVIRTUAL, box, type.getClassName() + "Value", "()" + type, false);
      }
    }
  }
}
