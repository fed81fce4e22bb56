package dev.behest.codegen.weave;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The types that the verifier sees on the stack before each instruction of the unwoven method. */
final class StackTypes {
  private final List<List<Type>> stacks = new ArrayList<>();

  /** The verifier's own entries before each call. */
  private final Map<Integer, List<Object>> localsAtCalls = new HashMap<>();

  private final Map<Integer, List<Object>> stacksAtCalls = new HashMap<>();
  private final BitSet beforeSuper = new BitSet();

  StackTypes(String owner, MethodNode method) {
    AnalyzerAdapter verifier =
        new AnalyzerAdapter(owner, method.access, method.name, method.desc, null);
    for (AbstractInsnNode insn : method.instructions) {
      beforeSuper.set(
          stacks.size(),
          verifier.locals != null && verifier.locals.contains(Opcodes.UNINITIALIZED_THIS));
      List<Object> stack = new ArrayList<>(verifier.stack == null ? List.of() : verifier.stack);
      // TOP is the second half of a long or a double.
      stack.removeIf(Opcodes.TOP::equals);
      if (insn instanceof MethodInsnNode && verifier.locals != null) {
        localsAtCalls.put(stacks.size(), List.copyOf(verifier.locals));
        stacksAtCalls.put(stacks.size(), stack);
      }
      stacks.add(stack.stream().map(StackTypes::typeOf).toList());
      insn.accept(verifier);
    }
  }

  List<Type> before(int index) {
    return stacks.get(index);
  }

  /** The locals that can be read before a call. */
  Map<Integer, Type> localsBefore(int call) {
    Map<Integer, Type> types = new TreeMap<>();
    List<Object> locals = localsAtCalls.getOrDefault(call, List.of());
    for (int local = 0; local < locals.size(); local++) {
      if (isValue(locals.get(local))) {
        types.put(local, typeOf(locals.get(local)));
      }
    }
    return types;
  }

  /** False for an object on the stack before a call whose constructor has yet to run. */
  boolean isConstructed(int call, int position) {
    return isValue(stacksAtCalls.getOrDefault(call, List.of()).get(position));
  }

  private static boolean isValue(Object slot) {
    return !(slot instanceof Label
        || slot.equals(Opcodes.TOP)
        || slot.equals(Opcodes.UNINITIALIZED_THIS));
  }

  /** Whether this is in a constructor that has not yet called its superclass's. */
  boolean isBeforeSuper(int index) {
    return beforeSuper.get(index);
  }

  private static Type typeOf(Object slot) {
    if (slot.equals(Opcodes.INTEGER)) {
      return Type.INT_TYPE;
    } else if (slot.equals(Opcodes.LONG)) {
      return Type.LONG_TYPE;
    } else if (slot.equals(Opcodes.FLOAT)) {
      return Type.FLOAT_TYPE;
    } else if (slot.equals(Opcodes.DOUBLE)) {
      return Type.DOUBLE_TYPE;
    }
    return slot instanceof String name ? Type.getObjectType(name) : Type.getType(Object.class);
  }
}
