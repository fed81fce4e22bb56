package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IFNONNULL;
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
import org.jspecify.annotations.Nullable;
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
  private final HeapWeaver heap;
  private final @Nullable LookoutWeaver lookouts;
  private int line = -1;

  MethodWeaver(String file, MethodNode method, MethodPlan plan, @Nullable Lookouts lookouts) {
    this.file = file;
    this.method = method;
    this.plan = plan;
    this.shadows = new Shadows(method.maxLocals);
    this.lookouts = lookouts == null ? null : new LookoutWeaver(method, plan, lookouts, shadows);
    this.heap =
        new HeapWeaver(
            shadows, plan.steps().anyMatch(step -> step.after() == Step.Pending.CHANGES));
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
        if (lookouts != null) {
          lookouts.begin(i, before);
        }
        tryBlocks.begin(i, step, before);
        prepare(step, before);
        heap.guard(code[i], step, before);
        if (step.before().any() && jumpsBack(i)) {
          shadows.callWithScope(before, "poll");
        }
        if (lookouts != null) {
          lookouts.weave(i, step, before);
        }
        carry(i, code[i], step, before, after);
        tryBlocks.end(i, code[i], step, before, after);
        method.instructions.insertBefore(code[i], before.instructions);
        method.instructions.insert(code[i], after.instructions);
      }
    }
    tryBlocks.finish();
    if (lookouts != null) {
      lookouts.finish();
    }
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

  private boolean jumpsBack(int index) {
    return plan.flow().successors(index).stream().anyMatch(next -> next <= index);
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
        shadows.convert(out, shadow, returned);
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
  }

  /** Writes what an instruction does to the shadows. */
  private void carry(
      int index, AbstractInsnNode insn, Step step, MethodVisitor before, MethodVisitor after) {
    switch (step.role()) {
      case Role.Order order -> {
        if (order.mayPrint() && step.before() == Step.Pending.CHANGES) {
          shadows.callWithScope(before, "flushPrints");
        }
        order(
            step,
            order.callable().stub(),
            !plan.flow().handlers(index).isEmpty(),
            insn,
            before,
            after);
      }
      case Role.Compute compute -> compute(compute, step, before);
      case Role.Touch touch ->
          heap.access(touch.access(), insn, step, plan.resultOf(index), before, after);
      case Role.Convert convert -> {
        Operand operand = step.operands().getFirst();
        if (operand.unready()) {
          int shadow = shadows.ofStack(operand.position());
          shadows.convert(before, shadow, convert.target());
          // Unboxing the placeholder would throw.
          if (insn.getOpcode() == INVOKEVIRTUAL) {
            before.visitVarInsn(ALOAD, shadow);
            Shadows.insteadUnlessNull(
                before, after, out -> replace(out, operand.type(), convert.target()));
          }
        }
      }
      case Role.Simple simple -> move(simple, insn, step, before, after);
    }
  }

  /** The instruction itself still runs, on placeholders, which leaves a placeholder. */
  private void compute(Role.Compute compute, Step step, MethodVisitor out) {
    if (step.carried().isEmpty()) {
      return;
    }
    // Using what is ready brings a loop that only reuses one result back to full speed.
    Label putOff = new Label();
    Label done = new Label();
    for (Operand operand : step.carried()) {
      shadows.withOnTop(out, step, operand, _ -> shadows.awaitIfBound(out, operand));
    }
    for (Operand operand : step.carried()) {
      shadows.loadShadow(out, operand);
      out.visitJumpInsn(IFNONNULL, putOff);
    }
    out.visitJumpInsn(GOTO, done);
    out.visitLabel(putOff);
    shadows.spill(out, step);
    out.visitLdcInsn(compute.operation());
    if (compute.operation() instanceof Integer) {
      Shadows.box(out, Type.INT_TYPE);
    }
    for (Operand operand : step.operands()) {
      shadows.load(out, operand);
      Shadows.box(out, operand.type());
      shadows.loadShadow(out, operand.unready() ? operand : null);
      Shadows.call(out, "either");
    }
    if (step.operands().size() == 1) {
      out.visitInsn(ACONST_NULL);
    }
    Shadows.pushClass(out, compute.result());
    shadows.callWithScope(out, "compute");
    shadows.clearOperands(out, step);
    out.visitVarInsn(ASTORE, shadows.ofStack(step.resultPosition()));
    shadows.reload(out, step);
    out.visitLabel(done);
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
          shadows.clearOperands(before, step);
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
      case DISCARD -> shadows.clearOperands(before, step);
      case FILL_BOX -> {
        if (topUnready) {
          before.visitVarInsn(ALOAD, shadows.ofStack(top));
          shadows.callWithScope(before, "detach");
          shadows.clearOperands(before, step);
        }
      }
      case READ_BOX -> {
        shadows.openScope(before);
        before.visitInsn(DUP);
        shadows.callWithScope(before, "read");
        before.visitInsn(DUP);
        before.visitVarInsn(ASTORE, shadows.ofStack(top));
        Type object = Type.getType(Object.class);
        Shadows.insteadUnlessNull(before, after, out -> replace(out, object, object));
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
    shadows.openScope(before);
    shadows.loadScope(before);
    Shadows.insteadUnlessNull(
        before,
        after,
        out -> {
          for (Operand operand : step.operands()) {
            shadows.loadShadow(out, operand.unready() ? operand : null);
          }
          shadows.loadScope(out);
          String site = Type.getDescriptor(CallSite.class);
          out.visitLdcInsn(
              new ConstantDynamic(
                  "site", site, SITE_BOOTSTRAP, method.name, file, line, covered ? 1 : 0));
          out.visitMethodInsn(
              INVOKESTATIC, stub.owner().name, stub.method().name, stub.method().desc, false);
          shadows.clearOperands(out, step);
          Type result = Type.getReturnType(((MethodInsnNode) call).desc);
          if (result.equals(Type.VOID_TYPE)) {
            Shadows.pop(out, Type.getType(Object.class));
          } else {
            out.visitVarInsn(ASTORE, shadows.ofStack(step.resultPosition()));
            Shadows.pushPlaceholder(out, result);
          }
        });
  }

  private static void replace(MethodVisitor out, Type top, Type placeholder) {
    Shadows.pop(out, top);
    Shadows.pushPlaceholder(out, placeholder);
  }
}
