package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Proves that procedures never write their unmarked parameters. Unknown means no. Thread safe.
 *
 * <p>Bytecode does not say which class a {@code List} parameter will have, and a {@code get} can
 * write. So a proof holds only for arguments whose every object is of a class that it {@link
 * #covers}.
 */
public final class Proofs {
  /** Reading these changes nothing, and calls no code of the program's. */
  private static final Set<String> PLAIN_JDK_CLASSES =
      Set.of(
          "dev.behest.Data",
          "java.lang.Object",
          "java.math.BigDecimal",
          "java.math.BigInteger",
          "java.util.ArrayDeque",
          "java.util.ArrayList",
          "java.util.Arrays$ArrayList",
          "java.util.CollSer",
          "java.util.HashMap",
          "java.util.HashSet",
          "java.util.ImmutableCollections$List12",
          "java.util.ImmutableCollections$ListN",
          "java.util.ImmutableCollections$Map1",
          "java.util.ImmutableCollections$MapN",
          "java.util.ImmutableCollections$Set12",
          "java.util.ImmutableCollections$SetN",
          "java.util.LinkedHashSet",
          "java.util.LinkedList",
          "java.util.Optional",
          "java.util.UUID");

  /** These bring no method that a proof takes for the JDK's own. */
  private static final Set<String> PLAIN_SUPERTYPES =
      Set.of(
          "java/io/Serializable",
          "java/lang/Cloneable",
          "java/lang/Comparable",
          "java/lang/Object",
          "java/lang/Record");

  private final Classes classes;
  private final List<Path> jars;
  private final List<DeclaredProcedure> procedures;
  private final Map<Class<?>, Boolean> covered = new ConcurrentHashMap<>();
  private @Nullable OwnCode code;

  /** Reads nothing until it is asked. */
  public Proofs(Classes classes, List<Path> jars, List<DeclaredProcedure> procedures) {
    this.classes = classes;
    this.jars = jars;
    this.procedures = procedures;
  }

  /** Whether the procedure with this key, and all it calls, only reads its unmarked parameters. */
  public synchronized boolean onlyReads(String key) {
    for (DeclaredProcedure procedure : procedures) {
      if (procedure.key().equals(key)) {
        OwnCode own = code();
        // An order of an instance procedure may run an override in its place.
        return (procedure.isStatic() || !isOverridden(procedure, own))
            && Reach.of(own, procedure).provesParametersUnwritten();
      }
    }
    return false;
  }

  /** Whether proofs hold for arguments that contain objects of this class. */
  public boolean covers(Class<?> type) {
    if (type.isArray()) {
      return true;
    }
    Boolean known = covered.get(type);
    if (known == null) {
      known = isPlain(type.getName());
      covered.put(type, known);
    }
    return known;
  }

  private synchronized boolean isPlain(String name) {
    if (PLAIN_JDK_CLASSES.contains(name) || name.startsWith("java.time.")) {
      return true;
    }
    OwnCode own = code();
    return own.supertypes(name.replace('.', '/')).stream()
        .allMatch(type -> own.has(type) || PLAIN_SUPERTYPES.contains(type));
  }

  private static boolean isOverridden(DeclaredProcedure procedure, OwnCode code) {
    return code.concreteSubtypes(procedure.owner().name).stream()
        .map(type -> code.classes.resolve(type, procedure.method().name, procedure.method().desc))
        .anyMatch(target -> target == null || !target.method().equals(procedure.method()));
  }

  private OwnCode code() {
    if (code == null) {
      try {
        code = new OwnCode(classes, jars, procedures, null);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return code;
  }
}
