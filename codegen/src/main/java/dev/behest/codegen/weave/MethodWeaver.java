package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.weave.Step.Operand;
import dev.behest.hook.CallSite;
import dev.behest.hook.Hooks;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Consumer;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites one method that calls procedures.
 *
 * <p>Every original instruction stays, and works on the same locals and stack as before. A call to
 * a stub leaves a placeholder (zero or null) where the result would be, and puts the unready result
 * in that position's shadow. Instructions that only move a value move its shadow too. Before any
 * other instruction, a wait puts the real value in the placeholder's place. Because the method's
 * shape is kept, it needs no knowledge of loops or expressions, and the plain call stays beside the
 * stub for threads that make no orders.
 */
final class MethodWeaver {
  private static final Handle SITE_BOOTSTRAP =
      new Handle(
          H_INVOKESTATIC,
          Type.getInternalName(Hooks.class),
          "site",
          MethodType.methodType(
                  CallSite.class, MethodHandles.Lookup.class, String.class, Class.class)
              .appendParameterTypes(String.class, String.class, int.class, int.class)
              .toMethodDescriptorString(),
          false);

  private final String file;
  private final MethodNode method;
  private final MethodPlan plan;
  private final Shadows shadows;
  private int line = -1;

  MethodWeaver(String file, MethodNode method, MethodPlan plan) {
    this.file = file;
    this.method = method;
    this.plan = plan;
    this.shadows = new Shadows(method.maxLocals);
  }

  void weave() {
    AbstractInsnNode[] code = method.instructions.toArray();
    allocateLocalShadows(code);
    TryBlocks tryBlocks = new TryBlocks(method, plan.flow(), shadows);
    for (int i = 0; i < code.length; i++) {
      if (code[i] instanceof LineNumberNode number) {
        line = number.line;
      }
      Step step = plan.step(i);
      if (step != null) {
        MethodNode before = new MethodNode();
        MethodNode after = new MethodNode();
        tryBlocks.begin(i, step, before);
        prepare(step, before);
        carry(code[i], step, !plan.flow().handlers(i).isEmpty(), before, after);
        tryBlocks.end(i, code[i], step, before, after);
        method.instructions.insertBefore(code[i], before.instructions);
        method.instructions.insert(code[i], after.instructions);
      }
    }
    tryBlocks.finish();
    MethodNode prologue = new MethodNode();
    shadows.clearAll(prologue);
    if (plan.steps().anyMatch(MethodWeaver::forwards)) {
      prologue.visitLdcInsn(plan.key());
      Shadows.call(prologue, "enter");
      shadows.storeScope(prologue);
    }
    method.instructions.insert(prologue.instructions);
  }

  /** A store must clear its local's shadow even if the first unready store comes later. */
  private void allocateLocalShadows(AbstractInsnNode[] code) {
    for (int i = 0; i < code.length; i++) {
      Step step = plan.step(i);
      if (step != null
          && step.role() == Role.Simple.STORE
          && step.operands().getFirst().unready()) {
        shadows.ofLocal(ControlFlow.stored(code[i]));
      }
    }
  }

  private static boolean forwards(Step step) {
    return step.role() == Role.Simple.FORWARD && step.operands().getFirst().unready();
  }

  /** Writes the waits that an instruction needs. */
  private void prepare(Step step, MethodVisitor out) {
    if (forwards(step)) {
      int shadow = shadows.ofStack(step.resultPosition());
      Type returned = Type.getReturnType(method.desc);
      if (returned.getSort() < Type.ARRAY) {
        convert(out, shadow, returned);
      }
      out.visitVarInsn(ALOAD, shadow);
      shadows.callWithScope(out, "forward");
      out.visitVarInsn(ASTORE, shadow);
    }
    for (Operand operand : step.awaited()) {
      int shadow = shadows.ofStack(operand.position());
      shadows.withOnTop(
          out, step, operand, _ -> shadows.await(out, operand.type(), shadow, operand.copyOf()));
    }
    if (step.pendingBefore()) {
      switch (step.guard()) {
        case NONE, EXEMPT -> {}
        case SETTLE -> shadows.callWithScope(out, "settle");
        case UNLESS_INERT ->
            shadows.withOnTop(
                out,
                step,
                step.operands().getFirst(),
                _ -> {
                  out.visitInsn(DUP);
                  shadows.callWithScope(out, "settleUnlessInert");
                });
      }
    }
  }

  /** Writes what an instruction does to the shadows. */
  private void carry(
      AbstractInsnNode insn,
      Step step,
      boolean covered,
      MethodVisitor before,
      MethodVisitor after) {
    switch (step.role()) {
      case Role.Order order -> order(step, order.callable().stub(), covered, insn, before, after);
      case Role.Convert convert -> {
        Operand operand = step.operands().getFirst();
        if (operand.unready()) {
          int shadow = shadows.ofStack(operand.position());
          convert(before, shadow, convert.target());
          // Unboxing the placeholder would throw.
          if (insn.getOpcode() == INVOKEVIRTUAL) {
            before.visitVarInsn(ALOAD, shadow);
            insteadUnlessNull(before, after, out -> replace(out, operand.type(), convert.target()));
          }
        }
      }
      case Role.Simple simple -> move(simple, insn, step, before, after);
    }
  }

  private void move(
      Role.Simple role,
      AbstractInsnNode insn,
      Step step,
      MethodVisitor before,
      MethodVisitor after) {
    boolean topUnready = !step.operands().isEmpty() && step.operands().getLast().unready();
    int top = step.stackSize() - 1;
    switch (role) {
      case LOAD -> {
        if (step.localUnready()) {
          before.visitVarInsn(ALOAD, shadows.ofLocal(ControlFlow.loaded(insn)));
          before.visitVarInsn(ASTORE, shadows.ofStack(top + 1));
        }
      }
      case STORE -> {
        int local = ControlFlow.stored(insn);
        if (topUnready) {
          before.visitVarInsn(ALOAD, shadows.ofStack(top));
          shadows.callWithScope(before, "name");
          before.visitVarInsn(ASTORE, shadows.ofLocal(local));
          clearOperands(before, step);
        } else if (shadows.hasShadow(local)) {
          Shadows.clear(before, shadows.ofLocal(local));
        }
      }
      case INCREMENT -> {
        int local = ControlFlow.loaded(insn);
        if (step.localUnready()) {
          before.visitVarInsn(ILOAD, local);
          shadows.await(before, Type.INT_TYPE, shadows.ofLocal(local), Readiness.NO_LOCAL);
          before.visitVarInsn(ISTORE, local);
        }
      }
      case DUPLICATE -> {
        if (topUnready) {
          before.visitVarInsn(ALOAD, shadows.ofStack(top));
          before.visitVarInsn(ASTORE, shadows.ofStack(top + 1));
        }
      }
      case DISCARD -> clearOperands(before, step);
      case FILL_BOX -> {
        if (topUnready) {
          before.visitVarInsn(ALOAD, shadows.ofStack(top));
          shadows.callWithScope(before, "detach");
          clearOperands(before, step);
        }
      }
      case READ_BOX -> {
        openScope(before);
        before.visitInsn(DUP);
        shadows.callWithScope(before, "read");
        before.visitInsn(DUP);
        before.visitVarInsn(ASTORE, shadows.ofStack(top));
        Type object = Type.getType(Object.class);
        insteadUnlessNull(before, after, out -> replace(out, object, object));
      }
      case FORWARD, USE -> {}
    }
  }

  private void order(
      Step step,
      Classes.Member stub,
      boolean covered,
      AbstractInsnNode call,
      MethodVisitor before,
      MethodVisitor after) {
    openScope(before);
    shadows.loadScope(before);
    insteadUnlessNull(
        before,
        after,
        out -> {
          for (Operand operand : step.operands()) {
            if (operand.unready()) {
              out.visitVarInsn(ALOAD, shadows.ofStack(operand.position()));
            } else {
              out.visitInsn(ACONST_NULL);
            }
          }
          shadows.loadScope(out);
          String site = Type.getDescriptor(CallSite.class);
          out.visitLdcInsn(
              new ConstantDynamic(
                  "site", site, SITE_BOOTSTRAP, method.name, file, line, covered ? 1 : 0));
          out.visitMethodInsn(
              INVOKESTATIC, stub.owner().name, stub.method().name, stub.method().desc, false);
          clearOperands(out, step);
          Type result = Type.getReturnType(((MethodInsnNode) call).desc);
          if (result.equals(Type.VOID_TYPE)) {
            Shadows.pop(out, Type.getType(Object.class));
          } else {
            out.visitVarInsn(ASTORE, shadows.ofStack(step.resultPosition()));
            Shadows.pushPlaceholder(out, result);
          }
        });
  }

  /** Pops a reference, and unless it is null runs {@code other} instead of the instruction. */
  private static void insteadUnlessNull(
      MethodVisitor before, MethodVisitor after, Consumer<MethodVisitor> other) {
    Label original = new Label();
    Label done = new Label();
    before.visitJumpInsn(IFNULL, original);
    other.accept(before);
    before.visitJumpInsn(GOTO, done);
    before.visitLabel(original);
    after.visitLabel(done);
  }

  private static void replace(MethodVisitor out, Type top, Type placeholder) {
    Shadows.pop(out, top);
    Shadows.pushPlaceholder(out, placeholder);
  }

  private void openScope(MethodVisitor out) {
    shadows.callWithScope(out, "open");
    shadows.storeScope(out);
  }

  private void convert(MethodVisitor out, int shadow, Type target) {
    out.visitVarInsn(ALOAD, shadow);
    if (target.getSort() < Type.ARRAY) {
      out.visitFieldInsn(GETSTATIC, Conversions.boxOf(target), "TYPE", "Ljava/lang/Class;");
    } else {
      out.visitLdcInsn(target);
    }
    shadows.callWithScope(out, "convert");
    out.visitVarInsn(ASTORE, shadow);
  }

  private void clearOperands(MethodVisitor out, Step step) {
    for (Operand operand : step.operands()) {
      if (operand.unready()) {
        Shadows.clear(out, shadows.ofStack(operand.position()));
      }
    }
  }
}
