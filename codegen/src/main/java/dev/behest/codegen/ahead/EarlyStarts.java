package dev.behest.codegen.ahead;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.Classes.Member;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Decides whether a procedure may be started before its call is reached. It must leave no trace if
 * the call never is, and what it reads must not be something that the loop could yet change.
 */
public final class EarlyStarts {
  private record Loop(MethodNode method, Span span) {}

  private final JobCode code;
  private final Map<MethodNode, Walk> procedures = new HashMap<>();
  private final Map<String, Conduct> initializers = new HashMap<>();
  private final Map<Loop, Conduct> loops = new HashMap<>();
  private @Nullable Set<String> jdkCalls;

  public EarlyStarts(JobCode code) {
    this.code = code;
  }

  /**
   * Returns why not, as in "it calls Files.write (Log.java:12)", or null if it may.
   *
   * @param arguments the classes of the objects that it is given
   * @param region the part of {@code caller} that runs while the order is a guess
   */
  public synchronized @Nullable String obstacle(
      DeclaredProcedure procedure,
      Collection<Class<?>> arguments,
      Predicate<String> isInitialized,
      Member caller,
      Span region) {
    Walk walk = walkOf(procedure, arguments);
    Conduct conduct = walk.finish();
    for (String used : walk.used) {
      conduct = isInitialized.test(used) ? conduct : conduct.and(ofInitializer(used));
    }
    String writes = writes(conduct);
    String reads =
        conduct.reads() == null
                && (programCalls("java/util/Locale.setDefault")
                    || programCalls("java/util/TimeZone.setDefault"))
            ? "may use the default locale or time zone, which the program sets"
            : conduct.reads();
    if (writes != null || reads == null) {
      return writes == null ? null : "it " + writes;
    } else if (conduct.reads() != null
        && (programCalls("java/lang/System.getProperties")
            || programCalls("java/nio/channels/FileChannel.map"))) {
      return "it " + reads + ", and the program holds the system properties or a mapped file";
    }
    writes =
        writes(
            loops.computeIfAbsent(new Loop(caller.method(), region), _ -> ofLoop(caller, region)));
    return writes == null ? null : "it " + reads + ", and the loop " + writes;
  }

  private @Nullable String writes(Conduct conduct) {
    if (conduct.writes() == null && conduct.prints() != null && hasOwnPrintStreams()) {
      return conduct.prints() + ", perhaps on a stream of the program's own";
    }
    return conduct.writes();
  }

  private Walk walkOf(DeclaredProcedure procedure, Collection<Class<?>> arguments) {
    Walk walk =
        procedures.computeIfAbsent(procedure.method(), _ -> new Walk(code, Walk.Subject.PROCEDURE));
    walk.addProcedure(procedure, arguments);
    return walk;
  }

  private Conduct ofInitializer(String name) {
    return initializers.computeIfAbsent(
        name,
        _ -> {
          Walk walk = new Walk(code, Walk.Subject.INITIALIZER);
          walk.addInitializer(name);
          return walk.finish().withPrintsAsWrites();
        });
  }

  /** A loop may hold any of the program's objects and lambdas. */
  private Conduct ofLoop(Member caller, Span region) {
    Walk walk = new Walk(code, Walk.Subject.LOOP);
    AbstractInsnNode[] instructions = caller.method().instructions.toArray();
    for (int i = region.first(); i <= region.last(); i++) {
      walk.addInstruction(instructions[i], caller);
    }
    code.own().forEach(walk::addObject);
    for (int named = -1; named != walk.named.size(); walk.finish()) {
      named = walk.named.size();
      for (Member method : ownMethods()) {
        for (AbstractInsnNode insn : method.method().instructions.toArray()) {
          if (insn instanceof InvokeDynamicInsnNode lambda
              && walk.named.contains(Type.getReturnType(lambda.desc).getInternalName())) {
            walk.addInstruction(lambda, method);
          }
        }
      }
    }
    return walk.procedures.stream()
        .map(procedure -> walkOf(procedure, List.of()).finish())
        .reduce(walk.finish(), Conduct::and);
  }

  private boolean hasOwnPrintStreams() {
    return programCalls("java/lang/System.setOut")
        || programCalls("java/lang/System.setErr")
        || programCalls("java/io/PrintStream.<init>");
  }

  private boolean programCalls(String jdkMethod) {
    if (jdkCalls == null) {
      jdkCalls =
          ownMethods().stream()
              .flatMap(method -> Arrays.stream(method.method().instructions.toArray()))
              .map(JobCode::callOf)
              .filter(call -> call != null && Classes.isJdk(call.owner))
              .map(call -> Objects.requireNonNull(call).owner + "." + call.name)
              .collect(Collectors.toSet());
    }
    return jdkCalls.contains(jdkMethod);
  }

  private List<Member> ownMethods() {
    List<Member> methods = new ArrayList<>();
    code.own().forEach(name -> methods.addAll(code.methodsOf(name)));
    return methods;
  }
}
