package dev.behest.client.scout;

import dev.behest.codegen.classes.Procedures;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** What a call instruction names, with what has been found out about it. */
final class Callee {
  final MethodInsnNode call;
  final String name;
  final boolean isStatic;
  final boolean isConstructor;

  /** The receiver's type comes first, if there is one. */
  final Type[] operands;

  final Type result;
  final Procedures.@Nullable Callable ordered;

  /** Where it lands, by the receiver's class. */
  final Map<Class<?>, Optional<Routine>> targets = new ConcurrentHashMap<>();

  /** For a method of the JDK: what it does, by the receiver's class. */
  final Map<Class<?>, JdkUses.Use> uses = new ConcurrentHashMap<>();

  /** For a method of the JDK: takes its operands as one array. */
  volatile @Nullable MethodHandle handle;

  Callee(MethodInsnNode call, Procedures.@Nullable Callable ordered) {
    this.call = call;
    this.name = call.name;
    this.isStatic = call.getOpcode() == Opcodes.INVOKESTATIC;
    this.isConstructor = name.equals("<init>");
    List<Type> types = new ArrayList<>(List.of(Type.getArgumentTypes(call.desc)));
    if (!isStatic) {
      types.addFirst(Type.getObjectType(call.owner));
    }
    this.operands = types.toArray(Type[]::new);
    this.result = Type.getReturnType(call.desc);
    this.ordered = ordered;
  }

  boolean isVirtual() {
    return !isStatic && call.getOpcode() != Opcodes.INVOKESPECIAL;
  }
}
