package dev.behest.codegen.classes;

import dev.behest.codegen.files.FileUse;
import dev.behest.hook.Stub;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A job's procedures and their generated stubs. */
public final class Procedures {
  /** A procedure whose calls can become orders. */
  public record Callable(DeclaredProcedure procedure, Classes.Member stub) {}

  private final Classes classes;
  private final List<DeclaredProcedure> declared = new ArrayList<>();
  private final Map<String, Callable> byKey = new HashMap<>();
  private final Map<MethodNode, Callable> byMethod = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private final Map<MethodNode, FileUse> fileUses = new ConcurrentHashMap<>();
  private final Map<MethodNode, Boolean> concernsFiles = new ConcurrentHashMap<>();

  /** Reads the procedures of {@code owners}, which are binary class names. */
  public Procedures(Classes classes, List<String> owners) {
    this.classes = classes;
    for (String owner : owners) {
      ClassNode node = classes.find(owner.replace('.', '/'));
      if (node != null) {
        declared.addAll(DeclaredProcedure.of(node));
      }
    }
    for (DeclaredProcedure procedure : declared) {
      Classes.Member stub = findStub(procedure);
      if (stub != null) {
        Callable callable = new Callable(procedure, stub);
        byKey.put(procedure.key(), callable);
        byMethod.put(procedure.method(), callable);
        names.add(procedure.method().name);
      }
    }
  }

  public List<DeclaredProcedure> declared() {
    return declared;
  }

  /** Returns null if the job has no such procedure, or its stub is missing or stale. */
  public @Nullable Callable withKey(String key) {
    return byKey.get(key);
  }

  public boolean hasName(String name) {
    return names.contains(name);
  }

  /** Returns the procedure that a call instruction orders, or null if it is a plain call. */
  public @Nullable Callable orderedBy(int opcode, String owner, String name, String descriptor) {
    if (!hasName(name)) {
      return null;
    }
    Classes.Member target = classes.resolve(owner, name, descriptor);
    // An invoker calls virtually, which would turn super.f() into this.f().
    if (target == null || (opcode == Opcodes.INVOKESPECIAL && !target.is(Opcodes.ACC_PRIVATE))) {
      return null;
    }
    Callable callable = byMethod.get(target.method());
    return callable == null || plainBecause(callable.procedure()) != null ? null : callable;
  }

  public FileUse fileUse(DeclaredProcedure procedure) {
    return fileUses.computeIfAbsent(procedure.method(), _ -> FileUse.of(classes, procedure));
  }

  /** Why its calls are plain calls, or null if they are orders. */
  public @Nullable String plainBecause(DeclaredProcedure procedure) {
    boolean isConcerned =
        concernsFiles.computeIfAbsent(
            procedure.method(), _ -> FileUse.concerns(classes, procedure));
    return isConcerned ? fileUse(procedure).plainBecause() : null;
  }

  /** Whether any has a file marked {@code @Out} or {@code @InOut}. */
  public boolean anyWritesFiles() {
    return declared.stream()
        .anyMatch(it -> IntStream.range(0, it.modes().size()).anyMatch(it::writesFile));
  }

  private Classes.@Nullable Member findStub(DeclaredProcedure procedure) {
    String signature = procedure.method().name + procedure.method().desc;
    String stamp = StubNames.stamp(procedure.attempts(), procedure.modes());
    for (String candidate : StubNames.candidates(procedure.owner().name)) {
      ClassNode stubs = classes.find(candidate);
      for (MethodNode method : stubs == null ? List.<MethodNode>of() : stubs.methods) {
        AnnotationNode stub = Annotations.find(method.invisibleAnnotations, Stub.class);
        if (stubs != null
            && stub != null
            && Annotations.value(stub, "value", String.class, "").equals(signature)
            && Annotations.value(stub, "stamp", String.class, "").equals(stamp)) {
          return new Classes.Member(stubs, method);
        }
      }
    }
    return null;
  }
}
