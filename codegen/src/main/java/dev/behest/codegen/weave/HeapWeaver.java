package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.behest.codegen.effects.Accesses;
import dev.behest.codegen.effects.Guard;
import dev.behest.codegen.weave.Step.Operand;
import dev.behest.codegen.weave.Step.Pending;
import dev.behest.hook.Access;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Weaves what a method does to the heap while its orders are pending.
 *
 * <p>A write to an array, a list, a map or the console need not wait: the runtime holds it back, as
 * a processor's store buffer does, and makes it when the orders before it have succeeded. So it may
 * hold an unready value, and its target may be anybody's. In return, all that looks into an object
 * first asks whether a change to it is pending.
 *
 * @param makesChanges whether any instruction of the method may leave a change pending
 */
record HeapWeaver(Shadows shadows, boolean makesChanges) {
  /** Writes the waits that an instruction's guard asks for. */
  void guard(AbstractInsnNode insn, Step step, MethodVisitor out) {
    Guard guard = step.guard();
    if (!step.before().any()) {
      return;
    }
    if (guard.kind() == Guard.Kind.SETTLE) {
      shadows.callWithScope(out, "settle");
      return;
    }
    for (String className : guard.initializes()) {
      out.visitLdcInsn(className);
      shadows.callWithScope(out, "settleUnlessInitialized");
    }
    boolean mayClash = step.before() == Pending.CHANGES && !(step.role() instanceof Role.Touch);
    for (String field : mayClash ? guard.statics() : List.<String>of()) {
      out.visitLdcInsn(field);
      shadows.callWithScope(out, "touchStatic");
    }
    switch (guard.reads()) {
      case OPERANDS, REACHABLE -> {
        if (mayClash) {
          touchOperands(
              insn, step, guard.reads() == Guard.Reads.OPERANDS ? "touch" : "touchReachable", out);
        }
      }
      case COLLECTION, SCALARS -> {
        out.visitInsn(DUP);
        shadows.callWithScope(
            out,
            guard.reads() == Guard.Reads.SCALARS ? "settleUnlessScalars" : "settleUnlessPlain");
      }
      case FILE -> touchOperands(insn, step, "lookAtFile", out);
      case NOTHING -> {}
    }
  }

  private void touchOperands(AbstractInsnNode insn, Step step, String hook, MethodVisitor out) {
    // An object that is being constructed cannot be passed anywhere, and has no changes.
    int first = insn instanceof MethodInsnNode call && call.name.equals("<init>") ? 1 : 0;
    for (Operand operand : step.operands().subList(first, step.operands().size())) {
      if (operand.type().getSort() >= Type.ARRAY && !step.carried().contains(operand)) {
        shadows.withOnTop(
            out,
            step,
            operand,
            _ -> {
              out.visitInsn(DUP);
              shadows.callWithScope(out, hook);
            });
      }
    }
  }

  void access(
      Access access,
      AbstractInsnNode insn,
      Step step,
      Type result,
      MethodVisitor before,
      MethodVisitor after) {
    if (access.isWrite()) {
      write(access, insn, step, before, after);
      return;
    }
    if (makesChanges && Accesses.returnsView(insn)) {
      noteView(step, before, after);
    }
    if (access == Access.ELEMENT ? step.before() == Pending.CHANGES : step.before().any()) {
      read(access, step, result, before, after);
    }
  }

  private void noteView(Step step, MethodVisitor before, MethodVisitor after) {
    shadows.spill(before, step);
    shadows.reload(before, step);
    after.visitInsn(DUP);
    shadows.load(after, step.operands().getFirst());
    shadows.openScope(after);
    shadows.callWithScope(after, "viewed");
  }

  private void read(
      Access access, Step step, Type result, MethodVisitor before, MethodVisitor after) {
    if (access == Access.ELEMENT) {
      before.visitInsn(DUP2);
      shadows.callWithScope(before, "element");
    } else {
      shadows.spill(before, step);
      shadows.reload(before, step);
      push(access, before);
      shadows.load(before, step.operands().getFirst());
      boxOrNull(
          access == Access.READ || access == Access.SIZE ? null : step.operands().getLast(),
          before);
      shadows.callWithScope(before, "look");
    }
    if (!access.mayBeUnready() || step.before() != Pending.CHANGES) {
      Shadows.pop(before, Type.getType(Object.class));
      return;
    }
    before.visitInsn(DUP);
    before.visitVarInsn(ASTORE, shadows.ofStack(step.resultPosition()));
    Shadows.insteadUnlessNull(
        before,
        after,
        out -> {
          step.operands().reversed().forEach(operand -> Shadows.pop(out, operand.type()));
          Shadows.pushPlaceholder(out, result);
        });
  }

  private void write(
      Access access, AbstractInsnNode insn, Step step, MethodVisitor before, MethodVisitor after) {
    List<Operand> operands = step.operands();
    MethodInsnNode call = insn instanceof MethodInsnNode any ? any : null;
    Type[] parameters =
        call == null ? new Type[] {operands.getLast().type()} : Type.getArgumentTypes(call.desc);
    Operand target = insn.getOpcode() == INVOKESTATIC ? null : operands.getFirst();
    Operand value = parameters.length == 0 ? null : operands.getLast();
    Operand unready = step.carried().isEmpty() ? null : value;
    if (step.before().any()) {
      Label direct = new Label();
      Label done = new Label();
      shadows.spill(before, step);
      boxOrNull(target, before);
      Guard guard = step.guard();
      boolean fresh = guard.kind() == Guard.Kind.INVISIBLE && guard.reads() == Guard.Reads.OPERANDS;
      before.visitInsn(fresh ? ICONST_1 : ICONST_0);
      shadows.loadShadow(before, unready);
      shadows.callWithScope(before, "mayHoldBack");
      before.visitJumpInsn(IFEQ, direct);

      push(access, before);
      boxOrNull(target, before);
      boxOrNull(operands.size() == 3 ? operands.get(1) : null, before);
      pushValue(
          value,
          call == null || value == null ? null : parameters[parameters.length - 1],
          unready,
          before);
      shadows.callWithScope(before, "write");
      before.visitJumpInsn(IFEQ, direct);

      shadows.clearOperands(before, step);
      if (access == Access.ADD) {
        before.visitInsn(ICONST_1);
      } else if (access == Access.SET || access == Access.PUT || access == Access.PRINT_FORMATTED) {
        before.visitInsn(ACONST_NULL);
      }
      before.visitJumpInsn(GOTO, done);
      before.visitLabel(direct);
      shadows.reload(before, step);
      after.visitLabel(done);
    }
    if (unready != null) {
      shadows.await(
          before, unready.type(), shadows.ofStack(unready.position()), Readiness.NO_LOCAL);
    }
  }

  /** A primitive parameter's type matters, as {@code print} shows a char and an int differently. */
  private void pushValue(
      @Nullable Operand value,
      @Nullable Type parameter,
      @Nullable Operand unready,
      MethodVisitor out) {
    if (value == null) {
      out.visitLdcInsn("");
      return;
    }
    boolean primitive = parameter != null && parameter.getSort() < Type.ARRAY;
    if (parameter != null && primitive && unready != null) {
      shadows.convert(out, shadows.ofStack(unready.position()), parameter);
    }
    shadows.load(out, value);
    Shadows.box(out, parameter != null && primitive ? parameter : value.type());
    if (unready != null) {
      out.visitVarInsn(ALOAD, shadows.ofStack(unready.position()));
      Shadows.call(out, "either");
    }
  }

  private void boxOrNull(@Nullable Operand operand, MethodVisitor out) {
    if (operand == null) {
      out.visitInsn(ACONST_NULL);
    } else {
      shadows.load(out, operand);
      Shadows.box(out, operand.type());
    }
  }

  private static void push(Access access, MethodVisitor out) {
    out.visitFieldInsn(
        GETSTATIC,
        Type.getInternalName(Access.class),
        access.name(),
        Type.getDescriptor(Access.class));
  }
}
