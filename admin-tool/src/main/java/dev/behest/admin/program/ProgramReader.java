package dev.behest.admin.program;

import dev.behest.Order;
import dev.behest.admin.view.Terminal;
import dev.behest.client.code.JobLoader;
import dev.behest.codegen.classes.Classes;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.codegen.classes.Procedures;
import dev.behest.codegen.rules.Breach;
import dev.behest.codegen.rules.Rules;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.DataDirectory;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.jar.Attributes;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * Reads a program, compiling what is missing. What it makes goes into the home's code directory.
 */
public final class ProgramReader {
  private static final String ORDER = Order.class.descriptorString();

  private final ClassPath classPath;
  private final Compiler compiler;

  public ProgramReader(DataDirectory code) {
    JarWriter jars = new JarWriter(code);
    this.classPath = new ClassPath(jars);
    this.compiler = new Compiler(jars);
  }

  /**
   * Reads a jar or a source file.
   *
   * @param libraries as on the {@code java} command line
   * @param mainClass overrides the program's own
   */
  public Program read(Path file, String libraries, @Nullable String mainClass) throws IOException {
    if (!Files.isRegularFile(file)) {
      throw new RefusedException(
          (Files.exists(file) ? file + " is a directory." : "There is no such file: " + file + ".")
              + " A program is a jar or a .java file.");
    }
    String name = String.valueOf(file.getFileName());
    if (name.toLowerCase(Locale.ROOT).endsWith(".java")) {
      List<Path> jars = new ArrayList<>(classPath.resolve(ClassPath.split(libraries)));
      Compiler.Compiled compiled = compiler.compile(file, jars);
      jars.addFirst(compiled.jar());
      return link(name, jars, mainClass != null ? mainClass : compiled.mainClass());
    }
    List<Path> entries = new ArrayList<>(List.of(file));
    entries.addAll(ClassPath.split(libraries));
    List<Path> jars = classPath.resolve(entries);
    return link(
        name,
        jars,
        mainClass != null ? mainClass : ClassPath.attribute(file, Attributes.Name.MAIN_CLASS));
  }

  /** Reads an application's class path. */
  public Program readClassPath(String entries, String mainClass) throws IOException {
    return link(mainClass, classPath.resolve(ClassPath.split(entries)), mainClass);
  }

  public Program readSample(String name) throws IOException {
    Samples samples = new Samples();
    String main = samples.mainClass(name);
    return link(name, samples.jars(), main, main.substring(0, main.lastIndexOf('.') + 1));
  }

  private Program link(String name, List<Path> jars, @Nullable String mainClass)
      throws IOException {
    return link(name, jars, mainClass, "");
  }

  /**
   * Generates the stubs that are missing or stale, as in a jar built without the processor.
   *
   * @param within how the names of the classes whose procedures count begin
   */
  private Program link(String name, List<Path> jars, @Nullable String mainClass, String within)
      throws IOException {
    List<String> owners =
        ClassPath.classesMentioning(List.of(ORDER), jars).stream()
            .filter(owner -> owner.startsWith(within))
            .toList();
    Set<String> withoutStubs = new TreeSet<>();
    List<DeclaredProcedure> declared = new ArrayList<>();
    try (URLClassLoader loader = new URLClassLoader(JobLoader.urls(jars), null)) {
      Classes classes = new Classes(loader);
      Procedures procedures = new Procedures(classes, owners);
      for (DeclaredProcedure procedure : procedures.declared()) {
        String topLevel = topLevelClass(procedure.owner(), classes);
        if (topLevel == null) {
          Terminal.note(
              OrderHeader.nameOf(procedure.key())
                  + " runs serially, because it is in a local or anonymous class.");
          continue;
        }
        declared.add(procedure);
        if (procedures.withKey(procedure.key()) == null) {
          withoutStubs.add(topLevel);
        }
      }
      refuse(name, Rules.check(classes, jars, declared, mainClass));
    }
    List<Path> all = new ArrayList<>(jars);
    if (!withoutStubs.isEmpty()) {
      all.addFirst(compiler.generateStubs(withoutStubs, jars));
    }
    return new Program(name, all, declared, mainClass);
  }

  private static void refuse(String name, List<Breach> findings) {
    if (!findings.isEmpty()) {
      StringBuilder message = new StringBuilder(name).append(" breaks the rule for procedures:");
      findings.forEach(finding -> message.append('\n').append(finding));
      throw new RefusedException(message.toString());
    }
  }

  /** Returns null for a class that an annotation processor cannot see. */
  private static @Nullable String topLevelClass(ClassNode type, Classes classes) {
    if (type.outerClass != null) {
      return null;
    }
    ClassNode outer =
        type.innerClasses.stream()
            .filter(inner -> inner.name.equals(type.name) && inner.outerName != null)
            .findFirst()
            .map(inner -> classes.find(inner.outerName))
            .orElse(null);
    return outer == null ? type.name.replace('/', '.') : topLevelClass(outer, classes);
  }
}
