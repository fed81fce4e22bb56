package dev.behest.codegen.ahead;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.Instructions;
import dev.behest.codegen.classes.OwnClasses;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.effects.Effects;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** One job's unwoven code, and which of it leads to orders. Thread safe. */
public final class JobCode {
  private final ClassLoader loader;
  private final Classes classes;
  private final Procedures procedures;
  private final Effects effects;
  private final Set<String> own;
  private @Nullable Boolean filtersDirectories;
  private final Map<MethodNode, Boolean> leadsToOrder = new ConcurrentHashMap<>();

  /** {@code loader} is asked for class files only. */
  public JobCode(
      ClassLoader loader,
      List<Path> jars,
      List<String> procedureClasses,
      @Nullable String mainClass)
      throws IOException {
    this.loader = loader;
    classes = new Classes(loader);
    procedures = new Procedures(classes, procedureClasses);
    effects = new Effects(classes, procedures);
    own = OwnClasses.of(jars, procedures.declared(), mainClass);
  }

  public ClassLoader loader() {
    return loader;
  }

  public Classes classes() {
    return classes;
  }

  public Procedures procedures() {
    return procedures;
  }

  public Effects effects() {
    return effects;
  }

  /** The internal names of the classes that are not a library's. */
  public Set<String> own() {
    return own;
  }

  public Procedures.@Nullable Callable orderedBy(MethodInsnNode call) {
    return procedures.orderedBy(call.getOpcode(), call.owner, call.name, call.desc);
  }

  /** Whether the call, or the lambda that is made, is seen to make an order sooner or later. */
  public boolean leadsToOrder(AbstractInsnNode insn) {
    MethodInsnNode call = callOf(insn);
    MethodNode callee = call == null ? null : ownTarget(call);
    return call != null && (orderedBy(call) != null || (callee != null && leadsToOrder(callee)));
  }

  public boolean leadsToOrder(MethodNode method) {
    Boolean known = leadsToOrder.get(method);
    if (known == null) {
      known = !ordersOf(method, 1).isEmpty();
      leadsToOrder.put(method, known);
    }
    return known;
  }

  /** The nearest calls to procedures that {@code start} leads to, through plain methods. */
  public List<MethodInsnNode> ordersOf(MethodNode start, int limit) {
    List<MethodInsnNode> orders = new ArrayList<>();
    Set<MethodNode> seen = new HashSet<>(Set.of(start));
    Deque<MethodNode> todo = new ArrayDeque<>(seen);
    while (!todo.isEmpty() && orders.size() < limit) {
      for (AbstractInsnNode insn = todo.removeFirst().instructions.getFirst();
          insn != null;
          insn = insn.getNext()) {
        MethodInsnNode call = callOf(insn);
        MethodNode callee = call == null ? null : ownTarget(call);
        if (call != null && orderedBy(call) != null) {
          orders.add(call);
        } else if (callee != null && leadsToOrder.getOrDefault(callee, true) && seen.add(callee)) {
          todo.add(callee);
        }
      }
    }
    if (orders.isEmpty()) {
      seen.forEach(method -> leadsToOrder.put(method, false));
    }
    return orders;
  }

  /** Whether the instruction may be how a thread waits for another's writes. */
  public boolean synchronizes(AbstractInsnNode insn) {
    if (insn instanceof FieldInsnNode access) {
      ClassNode owner = classes.find(effects.declarer(access));
      return owner != null
          && owner.fields.stream()
              .anyMatch(
                  field ->
                      field.name.equals(access.name) && (field.access & Opcodes.ACC_VOLATILE) != 0);
    }
    return insn.getOpcode() == Opcodes.MONITORENTER
        || (insn instanceof MethodInsnNode call
            && (call.owner.equals("java/lang/Thread")
                || call.owner.startsWith("java/util/concurrent/")));
  }

  /** Whether stepping through a {@code DirectoryStream} may run a filter of the program's own. */
  public synchronized boolean filtersDirectories() {
    if (filtersDirectories == null) {
      filtersDirectories =
          own.stream()
              .flatMap(name -> methodsOf(name).stream())
              .flatMap(member -> Arrays.stream(member.method().instructions.toArray()))
              .anyMatch(
                  insn ->
                      insn instanceof MethodInsnNode call
                          && call.desc.contains("DirectoryStream$Filter;"));
    }
    return filtersDirectories;
  }

  /** The method that the call names, if that is the program's own. */
  public @Nullable MethodNode ownTarget(MethodInsnNode call) {
    Member target =
        own.contains(call.owner) ? classes.resolve(call.owner, call.name, call.desc) : null;
    return target == null ? null : target.method();
  }

  List<Member> methodsOf(String name) {
    ClassNode type = classes.find(name);
    return type == null
        ? List.of()
        : type.methods.stream().map(method -> new Member(type, method)).toList();
  }

  /** The call that the instruction makes, at once or through a lambda. */
  public static @Nullable MethodInsnNode callOf(AbstractInsnNode insn) {
    return insn instanceof MethodInsnNode call ? call : Instructions.lambdaBody(insn);
  }
}
