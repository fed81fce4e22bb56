package dev.behest.codegen.effects;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.Procedures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/**
 * The effects of a job's methods: from a table for the JDK, from bytecode for the job's own, and
 * "anything" for all that is unknown. Erring towards "anything" costs only a wait.
 */
public final class Effects {
  /** Keeps a call into a large library from having all of it read. */
  private static final int MAX_CALL_DEPTH = 8;

  private final Classes classes;
  private final Procedures procedures;
  private final Map<MethodNode, Effect> known = new HashMap<>();
  private final Map<MethodNode, Boolean> printers = new HashMap<>();
  private int depth;

  public Effects(Classes classes, Procedures procedures) {
    this.classes = classes;
    this.procedures = procedures;
  }

  /** Returns the guard of each instruction of {@code method}, by index. */
  public synchronized List<Guard> guards(String owner, MethodNode method, ControlFlow flow)
      throws AnalyzerException {
    return new MethodEffects(this, procedures, owner, method, flow).guards();
  }

  /** Whether the method, or one that it names, prints. A miss only lets lines interleave. */
  public synchronized boolean mayPrint(MethodNode method) {
    Boolean prints = printers.putIfAbsent(method, false);
    if (prints == null) {
      prints = false;
      depth++;
      for (AbstractInsnNode insn : method.instructions) {
        prints = prints || (insn instanceof MethodInsnNode call && mayPrint(call));
      }
      depth--;
      printers.put(method, prints);
    }
    return prints;
  }

  private boolean mayPrint(MethodInsnNode call) {
    if (Classes.isJdk(call.owner)) {
      return call.name.startsWith("print")
          || call.owner.equals("java/io/PrintStream")
          || call.owner.endsWith("Logger");
    }
    Member callee =
        depth < MAX_CALL_DEPTH ? classes.resolve(call.owner, call.name, call.desc) : null;
    return callee != null && mayPrint(callee.method());
  }

  /** Whether the constructor does nothing but fill its object in, given these classes are ready. */
  public synchronized boolean onlyConstructs(Member constructor, Predicate<String> isInitialized) {
    Effect effect = of(constructor);
    return effect.writes() != Effect.Writes.ANYTHING
        && effect.initializes().stream().allMatch(isInitialized);
  }

  boolean isFinal(FieldInsnNode access) {
    ClassNode owner = classes.find(declarer(access));
    return owner != null
        && owner.fields.stream()
            .anyMatch(field -> field.name.equals(access.name) && (field.access & ACC_FINAL) != 0);
  }

  /** The class or interface that declares the field. */
  public String declarer(FieldInsnNode access) {
    Deque<String> todo = new ArrayDeque<>(List.of(access.owner));
    while (!todo.isEmpty()) {
      ClassNode type = classes.find(todo.removeFirst());
      if (type != null && type.fields.stream().anyMatch(field -> field.name.equals(access.name))) {
        return type.name;
      } else if (type != null && type.superName != null) {
        todo.addAll(type.interfaces);
        todo.add(type.superName);
      }
    }
    return access.owner;
  }

  /**
   * The job's classes with static initializers that using {@code used} from {@code user} may run.
   */
  Set<String> initializers(String used, String user) {
    Set<String> names = new TreeSet<>();
    ClassNode type = Classes.isJdk(used) ? null : classes.find(used);
    for (;
        type != null && !Classes.isJdk(type.name) && !type.name.equals(user);
        type = classes.superclassOf(type)) {
      if (type.methods.stream().anyMatch(method -> method.name.equals("<clinit>"))) {
        names.add(type.name);
      }
    }
    return names;
  }

  /** Returns the method that the call must land in, or null if an override could take it. */
  @Nullable Member target(MethodInsnNode call, @Nullable String exactClass) {
    Member declared = classes.resolve(call.owner, call.name, call.desc);
    if (declared == null) {
      return null;
    }
    ClassNode named = classes.find(call.owner);
    if (call.getOpcode() == INVOKESTATIC
        || call.getOpcode() == INVOKESPECIAL
        || declared.is(ACC_PRIVATE | ACC_FINAL)
        || (named != null && (named.access & ACC_FINAL) != 0)) {
      boolean inherited = Classes.isJdk(declared.owner().name) && !Classes.isJdk(call.owner);
      return inherited && !declared.is(ACC_FINAL) ? null : declared;
    }
    Member exact = exactClass == null ? null : classes.resolve(exactClass, call.name, call.desc);
    // What a class inherits from the JDK may call the methods that it overrides.
    return exact != null
            && Classes.isJdk(exact.owner().name)
            && !Classes.isJdk(String.valueOf(exactClass))
        ? null
        : exact;
  }

  Effect of(Member member) {
    MethodNode method = member.method();
    if (Classes.isJdk(member.owner().name)) {
      return JdkEffects.of(member.owner().name, method.name, method.desc);
    }
    Effect effect = known.get(method);
    if (effect != null) {
      return effect;
    }
    if (depth == MAX_CALL_DEPTH || member.is(ACC_NATIVE | ACC_ABSTRACT | ACC_SYNCHRONIZED)) {
      return Effect.ANYTHING;
    }
    // This is what a cycle of calls through other methods sees.
    known.put(method, Effect.ANYTHING);
    depth++;
    try {
      String owner = member.owner().name;
      ControlFlow flow = new ControlFlow(owner, method);
      effect = new MethodEffects(this, procedures, owner, method, flow).summary();
    } catch (AnalyzerException e) {
      effect = Effect.ANYTHING;
    } finally {
      depth--;
    }
    known.put(method, effect);
    return effect;
  }
}
