package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.behest.codegen.ahead.Span;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.hook.Hooks;
import dev.behest.hook.Lookout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Has a method show its frame at each lookout, and say when it leaves a loop, by whatever way. */
final class LookoutWeaver {
  private static final Handle BOOTSTRAP =
      new Handle(
          H_INVOKESTATIC,
          Type.getInternalName(Hooks.class),
          "lookout",
          MethodType.methodType(
                  Lookout.class, MethodHandles.Lookup.class, String.class, Class.class)
              .appendParameterTypes(String.class, int.class)
              .toMethodDescriptorString(),
          false);

  private final MethodNode method;
  private final MethodPlan plan;
  private final Lookouts lookouts;
  private final Shadows shadows;
  private final WatchWeaver watch;
  private final AbstractInsnNode[] code;
  private final int maxLocals;
  private final BitSet exits = new BitSet();
  private final LabelNode covered = new LabelNode();

  LookoutWeaver(MethodNode method, MethodPlan plan, Lookouts lookouts, Shadows shadows) {
    this.method = method;
    this.plan = plan;
    this.lookouts = lookouts;
    this.shadows = shadows;
    this.watch = new WatchWeaver(lookouts.job, plan, lookouts.regions(), shadows);
    this.code = method.instructions.toArray();
    this.maxLocals = method.maxLocals;
    ControlFlow flow = plan.flow();
    for (Span region : lookouts.regions()) {
      for (int i = region.first(); i <= region.last(); i++) {
        List<Integer> targets = new ArrayList<>(flow.successors(i));
        flow.handlers(i)
            .forEach(handler -> targets.add(method.instructions.indexOf(handler.start())));
        targets.stream()
            .filter(to -> !region.contains(to))
            .forEach(to -> exits.set(flow.nextInstruction(to)));
        int opcode = code[i].getOpcode();
        exits.set(i, exits.get(i) || (opcode >= IRETURN && opcode <= RETURN));
      }
    }
  }

  /** To be called for each instruction that is reached, before any other code is written for it. */
  void begin(int index, MethodNode before) {
    List<Span> regions = lookouts.regions();
    if (!regions.isEmpty() && index == plan.flow().nextInstruction(regions.getFirst().first())) {
      before.instructions.add(covered);
    }
    if (exits.get(index)) {
      shadows.callWithScope(before, "leaveLoop");
    }
  }

  /** To be called for the same instructions, after their waits. */
  void weave(int index, Step step, MethodVisitor out) {
    Lookout.Kind kind = lookouts.kindAt(index);
    Boolean splits = lookouts.splitsAt(index);
    if (kind != null) {
      show(index, kind, out);
    }
    watch.weave(index, code[index], step, () -> constantFor(index, Lookout.Kind.WATCHED), out);
    if (splits != null) {
      shadows.withOnTop(
          out,
          step,
          step.operands().getFirst(),
          _ -> {
            out.visitInsn(splits ? ICONST_1 : ICONST_0);
            shadows.callWithScope(out, "terminal");
            out.visitTypeInsn(CHECKCAST, ((MethodInsnNode) code[index]).owner);
          });
    }
  }

  /** To be called last, so that its handler is the outermost. */
  void finish() {
    if (!lookouts.regions().isEmpty()) {
      LabelNode handler = new LabelNode();
      method.instructions.add(handler);
      shadows.callWithScope(method, "leaveLoop");
      method.visitInsn(ATHROW);
      method.tryCatchBlocks.add(new TryCatchBlockNode(covered, handler, handler, null));
    }
  }

  private ConstantDynamic constantFor(int index, Lookout.Kind kind) {
    int calls =
        (int) Arrays.stream(code, 0, index).filter(MethodInsnNode.class::isInstance).count();
    return new ConstantDynamic(
        kind.name(),
        Type.getDescriptor(Lookout.class),
        BOOTSTRAP,
        method.name + method.desc,
        calls);
  }

  private void show(int index, Lookout.Kind kind, MethodVisitor out) {
    ConstantDynamic lookout = constantFor(index, kind);
    Label done = new Label();
    shadows.openScope(out);
    out.visitLdcInsn(lookout);
    shadows.callWithScope(out, "pass");
    out.visitJumpInsn(IFEQ, done);

    List<Type> stack = plan.types().before(index);
    for (int position = stack.size() - 1; position >= 0; position--) {
      out.visitVarInsn(stack.get(position).getOpcode(ISTORE), shadows.spill(position));
    }
    out.visitLdcInsn(maxLocals + stack.stream().mapToInt(Type::getSize).sum());
    Shadows.call(out, "frame");
    plan.types()
        .localsBefore(index)
        .forEach(
            (local, type) ->
                put(
                    out,
                    local,
                    type,
                    local,
                    shadows.hasShadow(local) ? shadows.ofLocal(local) : -1));
    int slot = maxLocals;
    for (int position = 0; position < stack.size(); position++) {
      if (plan.types().isConstructed(index, position)) {
        put(out, slot, stack.get(position), shadows.spill(position), shadows.ofStack(position));
      }
      slot += stack.get(position).getSize();
    }
    out.visitLdcInsn(lookout);
    shadows.callWithScope(out, "show");
    for (int position = 0; position < stack.size(); position++) {
      out.visitVarInsn(stack.get(position).getOpcode(ILOAD), shadows.spill(position));
    }
    out.visitLabel(done);
  }

  private static void put(MethodVisitor out, int slot, Type type, int local, int shadow) {
    out.visitInsn(DUP);
    out.visitLdcInsn(slot);
    out.visitVarInsn(type.getOpcode(ILOAD), local);
    Shadows.box(out, type);
    if (shadow >= 0) {
      out.visitVarInsn(ALOAD, shadow);
      Shadows.call(out, "either");
    }
    out.visitInsn(AASTORE);
  }
}
