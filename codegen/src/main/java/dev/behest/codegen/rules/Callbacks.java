package dev.behest.codegen.rules;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Lambdas, method references, and the objects that outside code is given in order to call them. */
final class Callbacks {
  private final Calls calls;
  private final OwnCode code;
  private final Heap heap;

  /** A reference such as {@code task::run} may have captured itself, as far as is known here. */
  private final Set<List<Object>> running = new HashSet<>();

  Callbacks(Calls calls, OwnCode code, Heap heap) {
    this.calls = calls;
    this.code = code;
    this.heap = heap;
  }

  Refs link(Site site, InvokeDynamicInsnNode insn, List<Refs> operands) {
    String bootstrap = insn.bsm.getOwner();
    if (bootstrap.equals("java/lang/invoke/LambdaMetafactory")) {
      Refs lambda = heap.lambda(site, insn, Type.getReturnType(insn.desc).getInternalName());
      for (int i = 0; i < operands.size(); i++) {
        heap.store(lambda, Integer.toString(i), operands.get(i));
      }
      return lambda;
    }
    if (!bootstrap.equals("java/lang/runtime/SwitchBootstraps")) {
      heap.escape(operands);
    }
    return Refs.UNKNOWN;
  }

  Refs runLambda(Site site, Ref lambda, List<Refs> arguments) {
    InvokeDynamicInsnNode insn = requireNonNull(lambda.lambda);
    Handle body = (Handle) insn.bsmArgs[1];
    List<Refs> operands = new ArrayList<>();
    boolean constructs = body.getTag() == Opcodes.H_NEWINVOKESPECIAL;
    if (constructs) {
      operands.add(heap.made(site, body.getOwner()));
    }
    for (int i = 0; i < Type.getArgumentCount(insn.desc); i++) {
      operands.add(heap.load(Refs.of(lambda), Integer.toString(i)));
    }
    operands.addAll(arguments);
    Call call = new Call(opcodeOf(body), body.getOwner(), body.getName(), body.getDesc(), operands);
    List<Object> key = List.of(lambda, site);
    // A wrong count means a default method that has the name of the lambda's own.
    if (call.operandTypes().size() != operands.size() || !running.add(key)) {
      heap.escape(operands);
      return Refs.UNKNOWN;
    }
    Refs result = calls.call(site, call);
    running.remove(key);
    return constructs ? operands.getFirst() : result;
  }

  /** Calls each of the program's functions among the operands, and returns what they return. */
  Refs runAll(Site site, Call call, Refs argument) {
    Refs result = Refs.NONE;
    List<Type> types = call.operandTypes();
    for (int i = call.isStatic() ? 0 : 1; i < types.size(); i++) {
      for (Ref function : call.operands().get(i).all) {
        result = result.or(run(site, function, types.get(i), argument));
      }
    }
    return result;
  }

  private Refs run(Site site, Ref function, Type declared, Refs argument) {
    if (function.kind != Ref.Kind.MADE || declared.getInternalName().equals("java/lang/Object")) {
      return Refs.NONE;
    }
    if (function.lambda != null) {
      int count = ((Type) function.lambda.bsmArgs[0]).getArgumentCount();
      return runLambda(site, function, Collections.nCopies(count, argument));
    }
    ClassNode type = code.has(function.name) ? code.classes.find(declared.getInternalName()) : null;
    List<MethodNode> methods =
        type == null
            ? List.of()
            : type.methods.stream()
                .filter(it -> (it.access & Opcodes.ACC_ABSTRACT) != 0 && !it.name.equals("equals"))
                .toList();
    List<Object> key = List.of(function, site);
    if (type == null || methods.size() != 1 || !running.add(key)) {
      return Refs.NONE;
    }
    MethodNode method = methods.getFirst();
    List<Refs> operands = new ArrayList<>(List.of(Refs.of(function)));
    operands.addAll(Collections.nCopies(Type.getArgumentCount(method.desc), argument));
    Refs result =
        calls.call(
            site, new Call(Opcodes.INVOKEINTERFACE, type.name, method.name, method.desc, operands));
    running.remove(key);
    return result;
  }

  private static int opcodeOf(Handle handle) {
    return switch (handle.getTag()) {
      case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
      case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
      case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
      default -> Opcodes.INVOKESPECIAL;
    };
  }
}
