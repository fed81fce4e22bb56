package dev.behest.admin.program;

import dev.behest.client.code.JobLoader;
import dev.behest.codegen.ahead.JobCode;
import dev.behest.codegen.weave.Explainer;
import dev.behest.codegen.weave.Finding;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** The orders and waits of a whole program. */
public final class Explanation {
  private Explanation() {}

  public static List<Finding> of(Program program) throws IOException {
    List<String> names =
        program.procedures().stream().map(procedure -> procedure.method().name).toList();
    List<Finding> findings = new ArrayList<>();
    try (URLClassLoader loader =
        new URLClassLoader(JobLoader.urls(program.jars()), ClassLoader.getPlatformClassLoader())) {
      JobCode code =
          new JobCode(loader, program.jars(), program.procedureClasses(), program.mainClass());
      Explainer explainer = new Explainer(code);
      Set<String> callers = new TreeSet<>(code.own());
      ClassPath.classesMentioning(names, program.jars())
          .forEach(name -> callers.add(name.replace('.', '/')));
      for (String name : callers) {
        try (InputStream in = Objects.requireNonNull(loader.getResourceAsStream(name + ".class"))) {
          findings.addAll(explainer.explain(in.readAllBytes()));
        } catch (AnalyzerException e) {
          throw new RefusedException(
              "Cannot follow the bytecode of " + name + ": " + e.getMessage());
        }
      }
    }
    return findings.stream()
        .distinct()
        .sorted(
            Comparator.comparing(Finding::file)
                .thenComparingInt(Finding::line)
                .thenComparing(Finding::kind))
        .toList();
  }
}
