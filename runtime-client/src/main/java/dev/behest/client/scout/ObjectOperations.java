package dev.behest.client.scout;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.BALOAD;
import static org.objectweb.asm.Opcodes.BASTORE;
import static org.objectweb.asm.Opcodes.CALOAD;
import static org.objectweb.asm.Opcodes.CASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.FALOAD;
import static org.objectweb.asm.Opcodes.FASTORE;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SALOAD;
import static org.objectweb.asm.Opcodes.SASTORE;
import static org.objectweb.asm.Opcodes.T_BOOLEAN;

import dev.behest.client.scout.Terrain.Variable;
import dev.behest.codegen.classes.Instructions;
import java.lang.reflect.Array;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The instructions that make, read and write objects and arrays. */
record ObjectOperations(Terrain terrain, ShadowHeap heap, Invocations invocations) {
  /** The element types that NEWARRAY numbers from T_BOOLEAN on. */
  private static final Class<?>[] PRIMITIVES = {
    boolean.class,
    char.class,
    float.class,
    double.class,
    byte.class,
    short.class,
    int.class,
    long.class
  };

  /** A larger array might be for a turn that never comes, and there might be no room for it. */
  private static final long MOST_ELEMENTS = Runtime.getRuntime().maxMemory() / 256;

  void execute(Routine routine, int at, Slots slots) throws ReflectiveOperationException {
    AbstractInsnNode insn = routine.code[at];
    int opcode = insn.getOpcode();
    switch (opcode) {
      case NOP, CHECKCAST -> {}
      case ACONST_NULL -> slots.push(null, 1);
      case LDC -> {
        Object constant = ((LdcInsnNode) insn).cst;
        slots.push(
            constant instanceof Number
                ? constant
                : constant instanceof String text ? text.intern() : Unknown.VALUE,
            Slots.sizeOf(constant));
      }
      case IALOAD, LALOAD, FALOAD, DALOAD, AALOAD, BALOAD, CALOAD, SALOAD -> {
        Object index = slots.pop(1);
        Object array = requireNonNull(slots.pop(1));
        slots.push(
            index instanceof Integer i && !Unknown.is(array)
                ? heap.element(array, i)
                : Unknown.VALUE,
            opcode == LALOAD || opcode == DALOAD ? 2 : 1);
      }
      case IASTORE, LASTORE, FASTORE, DASTORE, AASTORE, BASTORE, CASTORE, SASTORE -> {
        Object value = slots.pop(opcode == LASTORE || opcode == DASTORE ? 2 : 1);
        Object index = slots.pop(1);
        store(requireNonNull(slots.pop(1)), index, value);
      }
      case ARRAYLENGTH -> {
        Object array = slots.pop(1);
        slots.push(Unknown.is(array) ? Unknown.VALUE : (Object) Array.getLength(array), 1);
      }
      case GETSTATIC, PUTSTATIC, GETFIELD, PUTFIELD -> field(routine, at, slots);
      case NEW -> slots.push(invocations.allocate(typeAt(routine, at)), 1);
      case NEWARRAY -> newArray(PRIMITIVES[((IntInsnNode) insn).operand - T_BOOLEAN], 1, slots);
      case ANEWARRAY -> newArray(typeAt(routine, at), 1, slots);
      case MULTIANEWARRAY -> {
        MultiANewArrayInsnNode array = (MultiANewArrayInsnNode) insn;
        newArray(terrain.type(Type.getType(array.desc.substring(array.dims))), array.dims, slots);
      }
      case INSTANCEOF -> {
        Object value = slots.pop(1);
        slots.push(
            Unknown.isReal(value)
                ? (Object) (typeAt(routine, at).isInstance(value) ? 1 : 0)
                : Unknown.VALUE,
            1);
      }
      case INVOKEDYNAMIC -> {
        InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) insn;
        Object result = dynamic(routine, call, slots.pop(Type.getArgumentTypes(call.desc)));
        slots.push(result, Type.getReturnType(call.desc).getSize());
      }
      default -> throw new Unknown.Stop();
    }
  }

  private void store(Object array, @Nullable Object index, @Nullable Object value)
      throws ReflectiveOperationException {
    if (Unknown.is(array)) {
      return;
    }
    if (index instanceof Integer i) {
      heap.setElement(array, i, value);
    } else {
      heap.lose(array);
    }
  }

  private void field(Routine routine, int at, Slots slots) throws ReflectiveOperationException {
    FieldInsnNode access = (FieldInsnNode) routine.code[at];
    if (routine.links[at] == null) {
      routine.links[at] = terrain.variable(access);
    }
    int opcode = access.getOpcode();
    int size = Type.getType(access.desc).getSize();
    boolean writes = opcode == PUTSTATIC || opcode == PUTFIELD;
    Object value = writes ? slots.pop(size) : Unknown.VALUE;
    Object holder = opcode == GETFIELD || opcode == PUTFIELD ? requireNonNull(slots.pop(1)) : null;
    if (routine.links[at] instanceof Variable variable && !Unknown.is(holder)) {
      if (holder != null && writes) {
        heap.setField(holder, variable, value);
      } else if (holder != null) {
        value = heap.field(holder, variable);
      } else if (writes) {
        heap.setStaticField(variable, value);
      } else if (terrain.isReady(variable.field().getDeclaringClass())) {
        value = heap.staticField(variable);
      }
    }
    slots.push(value, writes ? 0 : size);
  }

  private void newArray(Class<?> element, int dimensions, Slots slots) {
    int[] lengths = new int[dimensions];
    double total = 1;
    for (int i = dimensions - 1; i >= 0; i--) {
      lengths[i] = slots.pop(1) instanceof Integer length ? length : Integer.MAX_VALUE;
      total *= Math.max(1, lengths[i]);
    }
    slots.push(
        total > MOST_ELEMENTS ? Unknown.VALUE : heap.adopt(Array.newInstance(element, lengths)), 1);
  }

  private Class<?> typeAt(Routine routine, int at) {
    if (routine.links[at] == null) {
      routine.links[at] = terrain.type(((TypeInsnNode) routine.code[at]).desc);
    }
    return (Class<?>) requireNonNull(routine.links[at]);
  }

  private Object dynamic(Routine routine, InvokeDynamicInsnNode call, @Nullable Object[] operands) {
    MethodInsnNode body = Instructions.lambdaBody(call);
    if (body != null) {
      return new Closure(routine.owner, call, body, operands);
    } else if (!Arrays.stream(operands).allMatch(Unknown::isReal)) {
      return Unknown.VALUE;
    }
    return switch (call.bsm.getName()) {
      case "makeConcatWithConstants" -> concatenate(call, operands);
      case "typeSwitch" ->
          matchType(call.bsmArgs, operands[0], (Integer) requireNonNull(operands[1]));
      default -> Unknown.VALUE;
    };
  }

  /** In a recipe, the character 1 stands for the next operand and 2 for the next constant. */
  private Object concatenate(InvokeDynamicInsnNode call, @Nullable Object[] operands) {
    Type[] types = Type.getArgumentTypes(call.desc);
    StringBuilder text = new StringBuilder();
    int operand = 0;
    int constant = 1;
    for (char next : ((String) call.bsmArgs[0]).toCharArray()) {
      Object part =
          next == 1
              ? Slots.to(operands[operand], types[operand++])
              : next == 2 ? call.bsmArgs[constant++] : (Object) next;
      if (!terrain.inertness.of(part)) {
        return Unknown.VALUE;
      }
      text.append(part);
    }
    return text.toString();
  }

  private Object matchType(Object[] labels, @Nullable Object value, int first) {
    for (int i = first; value != null && i < labels.length; i++) {
      if (!(labels[i] instanceof Type type)) {
        return Unknown.VALUE;
      } else if (terrain.type(type).isInstance(value)) {
        return i;
      }
    }
    return value == null ? -1 : labels.length;
  }
}
