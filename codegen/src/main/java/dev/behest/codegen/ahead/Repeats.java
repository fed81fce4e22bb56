package dev.behest.codegen.ahead;

import dev.behest.codegen.classes.DeclaredProcedure;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.tree.MethodNode;

/** Decides whether running an order again would give the same result, and do nothing else. */
public final class Repeats {
  private final JobCode code;
  private final Map<MethodNode, Walk> walks = new HashMap<>();

  public Repeats(JobCode code) {
    this.code = code;
  }

  /** {@code arguments} are the classes of the objects that it is given. */
  public synchronized boolean isSafe(DeclaredProcedure procedure, Collection<Class<?>> arguments) {
    Walk walk =
        walks.computeIfAbsent(procedure.method(), _ -> new Walk(code, subjectOf(procedure)));
    walk.addProcedure(procedure, arguments);
    Conduct conduct = walk.finish();
    return conduct.writes() == null && conduct.reads() == null;
  }

  private Walk.Subject subjectOf(DeclaredProcedure procedure) {
    return procedure.namesFiles() && code.procedures().fileUse(procedure).byName().isEmpty()
        ? Walk.Subject.REPEAT_WITH_FILES
        : Walk.Subject.REPEAT;
  }
}
