package dev.behest.codegen.weave;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import dev.behest.Data;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.Accesses;
import dev.behest.codegen.effects.ControlFlow;
import dev.behest.codegen.effects.Effects;
import dev.behest.codegen.effects.Guard;
import dev.behest.hook.Access;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Gives each instruction of one method its {@link Role}. */
final class Roles {
  private static final String DATA = Type.getInternalName(Data.class);

  /** Static, with one or two primitive parameters, and unable to throw. */
  private static final Set<String> FUNCTIONS =
      Set.of(
          "max", "min", "abs", "sqrt", "cbrt", "pow", "exp", "log", "log10", "hypot", "floor",
          "ceil", "round", "signum", "sum", "sin", "cos");

  private static final Set<String> FUNCTION_OWNERS =
      Set.of(
          "java/lang/Math",
          "java/lang/StrictMath",
          "java/lang/Integer",
          "java/lang/Long",
          "java/lang/Float",
          "java/lang/Double");

  private final MethodNode method;
  private final AbstractInsnNode[] code;
  private final Procedures procedures;
  private final Effects effects;
  private final ControlFlow flow;
  private final StackTypes types;
  private final boolean isProcedure;
  private final BitSet leadsToOrder = new BitSet();

  Roles(
      MethodNode method,
      boolean isProcedure,
      Procedures procedures,
      Effects effects,
      ControlFlow flow,
      StackTypes types) {
    this.method = method;
    this.code = method.instructions.toArray();
    this.isProcedure = isProcedure;
    this.procedures = procedures;
    this.effects = effects;
    this.flow = flow;
    this.types = types;
    for (int found = -1; found != leadsToOrder.cardinality(); ) {
      found = leadsToOrder.cardinality();
      for (int i = code.length - 1; i >= 0; i--) {
        leadsToOrder.set(
            i, orderAt(i) != null || flow.successors(i).stream().anyMatch(leadsToOrder::get));
      }
    }
  }

  /** Whether the method can still make an order, so that a wait here costs overlap. */
  boolean leadsToOrder(int index) {
    return leadsToOrder.get(index);
  }

  Role of(int index, Guard guard) {
    AbstractInsnNode insn = code[index];
    Procedures.Callable callable = orderAt(index);
    Type target = Conversions.targetOf(insn);
    Access access =
        guard.kind() == Guard.Kind.SETTLE || types.isBeforeSuper(index) ? null : Accesses.of(insn);
    Role.Compute compute = leadsToOrder(index) ? computeAt(index) : null;
    if (callable != null) {
      return new Role.Order(callable, effects.mayPrint(callable.procedure().method()));
    } else if (target != null) {
      return new Role.Convert(target);
    } else if (access != null) {
      return new Role.Touch(access);
    }
    return compute != null ? compute : simple(index);
  }

  private Role.Simple simple(int index) {
    AbstractInsnNode insn = code[index];
    int opcode = insn.getOpcode();
    if (opcode == IINC) {
      return Role.Simple.INCREMENT;
    } else if (ControlFlow.loaded(insn) >= 0) {
      return Role.Simple.LOAD;
    } else if (ControlFlow.stored(insn) >= 0) {
      return Role.Simple.STORE;
    } else if (opcode == DUP || (opcode == DUP2 && types.before(index).getLast().getSize() == 2)) {
      return Role.Simple.DUPLICATE;
    } else if (opcode == POP || opcode == POP2) {
      return Role.Simple.DISCARD;
    } else if (opcode >= IRETURN && opcode <= ARETURN && mayForward(index)) {
      return Role.Simple.FORWARD;
    } else if (insn instanceof MethodInsnNode call && call.owner.equals(DATA)) {
      if (call.name.equals("of") || call.name.equals("set")) {
        return Role.Simple.FILL_BOX;
      } else if (call.name.equals("get") && goesStraightIntoOrder(index)) {
        return Role.Simple.READ_BOX;
      }
    }
    return Role.Simple.USE;
  }

  private Role.@Nullable Compute computeAt(int index) {
    int opcode = code[index].getOpcode();
    if (opcode >= IADD && opcode <= LXOR) {
      boolean divides = List.of(IDIV, LDIV, IREM, LREM).contains(opcode);
      return new Role.Compute(opcode, types.before(index + 1).getLast(), divides);
    }
    if (code[index] instanceof MethodInsnNode call
        && FUNCTION_OWNERS.contains(call.owner)
        && FUNCTIONS.contains(call.name)) {
      Handle function = new Handle(H_INVOKESTATIC, call.owner, call.name, call.desc, false);
      return new Role.Compute(function, Type.getReturnType(call.desc), false);
    }
    return null;
  }

  private Procedures.@Nullable Callable orderAt(int index) {
    return code[index] instanceof MethodInsnNode call && !types.isBeforeSuper(index)
        ? procedures.orderedBy(call.getOpcode(), call.owner, call.name, call.desc)
        : null;
  }

  /** An instance procedure might be entered through an override, which would see a placeholder. */
  private boolean mayForward(int index) {
    return ((isProcedure && (method.access & ACC_STATIC) != 0) || isLambda(method))
        && flow.handlers(index).isEmpty();
  }

  /** Whether it is the body of a lambda, or what a reference to a procedure goes through. */
  static boolean isLambda(MethodNode method) {
    return (method.access & ACC_SYNTHETIC) != 0
        && (method.name.startsWith("lambda$") || method.name.startsWith(Bridges.ACCESSOR_PREFIX));
  }

  /** Whether the next thing to take the result of this instruction is a procedure call. */
  private boolean goesStraightIntoOrder(int index) {
    int position = types.before(index).size() - 1;
    for (int i = index + 1; i < code.length - 1; i++) {
      int size = types.before(i).size();
      if (size <= position) {
        return false;
      }
      if (code[i].getOpcode() < 0 || Conversions.targetOf(code[i]) != null) {
        continue;
      }
      Procedures.Callable callable = orderAt(i);
      if (callable != null && size - callable.procedure().operands().size() <= position) {
        return true;
      }
      // What leaves the value on top, or leaves less, has consumed it.
      if (types.before(i + 1).size() <= position + 1 && !(code[i] instanceof JumpInsnNode)) {
        return false;
      }
    }
    return false;
  }
}
