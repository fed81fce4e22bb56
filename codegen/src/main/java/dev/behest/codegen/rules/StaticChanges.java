package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes.Member;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds where the program changes a static field, or what it holds, after its class is initialized.
 * A method that only static initializers lead to counts as part of them.
 */
final class StaticChanges {
  private final OwnCode code;
  private final Map<MethodNode, List<Member>> callers = new HashMap<>();
  private final Map<String, List<Member>> readers = new HashMap<>();
  private final Map<String, List<Assignment>> assignments = new HashMap<>();
  private final Map<MethodNode, Reach> reaches = new HashMap<>();

  private record Assignment(Member method, AbstractInsnNode insn) {}

  StaticChanges(OwnCode code) {
    this.code = code;
    for (Member method : code.methods()) {
      for (AbstractInsnNode insn : method.method().instructions) {
        if (insn instanceof MethodInsnNode call) {
          addCaller(method, call.owner, call.name, call.desc);
        } else if (insn instanceof InvokeDynamicInsnNode dynamic) {
          for (Object argument : dynamic.bsmArgs) {
            if (argument instanceof Handle handle) {
              addCaller(method, handle.getOwner(), handle.getName(), handle.getDesc());
            }
          }
        } else if (insn instanceof FieldInsnNode access) {
          addAccess(method, access);
        }
      }
    }
  }

  private void addCaller(Member caller, String owner, String name, String descriptor) {
    Member callee = code.has(owner) ? code.classes.resolve(owner, name, descriptor) : null;
    // That method only makes lambdas again, which their first maker answers for.
    if (callee != null && !caller.method().name.equals("$deserializeLambda$")) {
      callers.computeIfAbsent(callee.method(), _ -> new ArrayList<>()).add(caller);
    }
  }

  private void addAccess(Member method, FieldInsnNode access) {
    boolean assigns = access.getOpcode() == Opcodes.PUTSTATIC;
    boolean reads =
        access.getOpcode() == Opcodes.GETSTATIC && Refs.canChange(Type.getType(access.desc));
    OwnCode.Field field = assigns || reads ? code.field(access.owner, access.name) : null;
    if (field != null && assigns) {
      assignments
          .computeIfAbsent(field.key(), _ -> new ArrayList<>())
          .add(new Assignment(method, access));
    } else if (field != null) {
      readers.computeIfAbsent(field.key(), _ -> new ArrayList<>()).add(method);
    }
  }

  /** Returns a line that changes the field, or null if it is a constant as far as can be seen. */
  @Nullable Line of(String field) {
    for (Assignment assignment : assignments.getOrDefault(field, List.of())) {
      if (!onlyInitializes(assignment.method)) {
        return Line.of(assignment.method.owner(), assignment.insn);
      }
    }
    Deque<Member> next = new ArrayDeque<>(readers.getOrDefault(field, List.of()));
    Set<MethodNode> seen = new HashSet<>();
    while (!next.isEmpty()) {
      Member method = next.pop();
      if (!seen.add(method.method()) || onlyInitializes(method)) {
        continue;
      }
      Reach reach = reaches.computeIfAbsent(method.method(), _ -> Reach.of(code, method));
      List<Line> lines = new ArrayList<>();
      reach.forEachSite(
          (site, _) -> {
            for (Site.Write write : site.writes) {
              if (write.target().surelyBorrowed().stream().anyMatch(it -> it.name.equals(field))) {
                lines.add(site.line());
              }
            }
          });
      if (!lines.isEmpty()) {
        return lines.getFirst();
      }
      if (reach.result().all.stream().anyMatch(ref -> ref.name.equals(field))) {
        next.addAll(callers.getOrDefault(method.method(), List.of()));
      }
    }
    return null;
  }

  private boolean onlyInitializes(Member start) {
    Deque<Member> next = new ArrayDeque<>(List.of(start));
    Set<MethodNode> seen = new HashSet<>();
    boolean initializer = false;
    while (!next.isEmpty()) {
      MethodNode method = next.pop().method();
      if (method.name.equals("<clinit>")) {
        initializer = true;
      } else if (seen.add(method)) {
        List<Member> known = callers.get(method);
        if (known == null || code.procedure(method) != null) {
          return false;
        }
        next.addAll(known);
      }
    }
    return initializer;
  }
}
