package dev.behest.codegen.rules;

import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Finds where a program's procedures break the rule for users, and says what to do about it. */
public final class Rules {
  private static final String OWN_SEED =
      "Give each call its own seed, and make the generator inside the procedure.";

  private final OwnCode code;

  /** One for each line and subject, however many procedures lead there. */
  private final Map<String, Breach> findings = new LinkedHashMap<>();

  private @Nullable StaticChanges staticChanges;

  private Rules(OwnCode code) {
    this.code = code;
  }

  /** Returns every finding, in order of file and line. */
  public static List<Breach> check(
      Classes classes,
      List<Path> jars,
      List<DeclaredProcedure> procedures,
      @Nullable String mainClass)
      throws IOException {
    Rules rules = new Rules(new OwnCode(classes, jars, procedures, mainClass));
    for (DeclaredProcedure procedure : procedures) {
      if (rules.code.procedure(procedure.method()) != null) {
        rules.checkTypes(procedure);
        rules.checkCode(procedure);
      }
    }
    List<Breach> sorted = new ArrayList<>(rules.findings.values());
    sorted.sort(Comparator.comparing(Breach::file).thenComparingInt(Breach::line));
    return sorted;
  }

  private void checkTypes(DeclaredProcedure procedure) {
    List<Type> types = new ArrayList<>(procedure.operands());
    types.add(Type.getReturnType(procedure.method().desc));
    for (int i = 0; i < types.size(); i++) {
      if (Resources.include(types.get(i), code)) {
        boolean result = i == types.size() - 1;
        String message =
            "%s %s a %s, which belongs to one process and cannot travel. %s"
                .formatted(
                    nameOf(procedure),
                    result ? "returns" : "takes",
                    types.get(i).getClassName(),
                    result
                        ? "Return the data instead, as an array, a list or a string."
                        : "Pass the data instead, or make the object inside the procedure.");
        add(Line.firstOf(procedure.owner(), procedure.method()), "CannotTravel", message, message);
      }
    }
  }

  private void checkCode(DeclaredProcedure procedure) {
    Reach reach = Reach.of(code, procedure);
    Set<String> reported = new HashSet<>();
    reach.forEachSite(
        (site, origin) -> {
          String field = site.staticField;
          if (field != null && site.insn.getOpcode() == Opcodes.PUTSTATIC) {
            reported.add(field);
            staticWrite(site, who(procedure, site, origin) + " assigns", field);
          }
          for (Site.Write write : site.writes) {
            for (Ref target : write.target().surelyBorrowed()) {
              reported.add(target.name);
              write(site, who(procedure, site, origin), target, write.how());
            }
          }
        });
    reach.forEachSite(
        (site, origin) -> {
          String field = site.staticField;
          Line change = field != null && reported.add(field) ? staticChanges().of(field) : null;
          if (field != null && change != null) {
            add(
                site.line(),
                "ReadsMutableStatic",
                field,
                ("%s reads the static %s, which is changed at %s. Other clients would not see that"
                        + " change. Pass the static as a parameter.")
                    .formatted(who(procedure, site, origin), shortName(field), change));
          }
        });
  }

  private void write(Site site, String who, Ref target, Site.How how) {
    boolean isStatic = target.kind == Ref.Kind.STATIC;
    if (how == Site.How.DRAWS) {
      String source = isStatic ? "the static " + shortName(target.name) : target.name;
      add(
          site.line(),
          "SharedRandom",
          target.name,
          "%s draws from a random generator that its calls share, through %s. %s"
              .formatted(who, source, OWN_SEED));
      return;
    }
    String does = who + (how == Site.How.PASSES_ON ? " has another procedure change" : " changes");
    if (isStatic) {
      staticWrite(site, does, target.name);
      return;
    }
    String fix =
        target.name.equals("this")
            ? "Make the procedure static and pass the object as an @InOut parameter, or copy it"
                + " first."
            : "Mark the parameter @InOut, or copy it first.";
    add(
        site.line(),
        "WritesParameter",
        target.name,
        "%s %s, which it gets by value. %s".formatted(does, target.name, fix));
  }

  private void staticWrite(Site site, String does, String field) {
    add(
        site.line(),
        "WritesStatic",
        field,
        ("%s the static %s, of which each client has its own. Pass the static as a parameter marked"
                + " @InOut, or return the new value.")
            .formatted(does, shortName(field)));
  }

  private void add(Line line, String tag, String subject, String message) {
    findings.putIfAbsent(
        line + tag + subject, new Breach(line.file(), line.number(), tag, message));
  }

  private StaticChanges staticChanges() {
    if (staticChanges == null) {
      staticChanges = new StaticChanges(code);
    }
    return staticChanges;
  }

  private static String who(DeclaredProcedure procedure, Site site, Site origin) {
    return site.line().equals(origin.line())
        ? nameOf(procedure)
        : nameOf(procedure) + ", by way of " + origin.line() + ",";
  }

  private static String nameOf(DeclaredProcedure procedure) {
    return shortName(procedure.owner().name) + "." + procedure.method().name;
  }

  private static String shortName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1).replace('$', '.');
  }
}
