package dev.behest.admin.program;

import com.palantir.javapoet.JavaFile;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import dev.behest.Order;
import dev.behest.admin.home.Installation;
import dev.behest.admin.view.Terminal;
import dev.behest.codegen.stubs.OrderProcessor;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileObject;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac, with the processor, in this process. */
public final class Compiler {
  record Compiled(Path jar, String mainClass) {}

  private static final List<String> OPTIONS = List.of("-g", "-implicit:class", "-Xprefer:source");

  private final JarWriter jars;

  Compiler(JarWriter jars) {
    this.jars = jars;
  }

  /** The api, what the processor needs, and the runtime of the library. */
  public static List<Path> jarsToCompileAgainst() {
    return Stream.concat(
            Stream.of(Order.class, OrderProcessor.class, JavaFile.class).map(Installation::jarOf),
            Stream.of(Installation.libraryJar()))
        .toList();
  }

  /** As {@code java Foo.java} does, also compiles the files that it needs from the same tree. */
  Compiled compile(Path source, List<Path> libraries) throws IOException {
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac().getStandardFileManager(diagnostics, null, null)) {
      List<JavaFileObject> units =
          List.of(new AnyName(files.getJavaFileObjects(source).iterator().next()));
      JavacTask parser = (JavacTask) javac().getTask(null, files, _ -> {}, null, null, units);
      CompilationUnitTree unit = parser.parse().iterator().next();
      String packageName = unit.getPackageName() == null ? "" : unit.getPackageName().toString();
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, sourceRoots(source, packageName));
      Path jar = run(files, diagnostics, libraries, units, List.of(), source.toString());
      return new Compiled(
          jar, (packageName.isEmpty() ? "" : packageName + ".") + launchClass(unit, source));
    }
  }

  Path generateStubs(Collection<String> classes, List<Path> classPath) throws IOException {
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    try (StandardJavaFileManager files = javac().getStandardFileManager(diagnostics, null, null)) {
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      return run(files, diagnostics, classPath, List.of(), classes, "the stubs of " + classes);
    }
  }

  private Path run(
      StandardJavaFileManager files,
      DiagnosticCollector<JavaFileObject> diagnostics,
      List<Path> libraries,
      List<JavaFileObject> units,
      Collection<String> classes,
      String what)
      throws IOException {
    Path scratch = Files.createTempDirectory("behest");
    try {
      Path output = Files.createDirectory(scratch.resolve("classes"));
      List<Path> classPath = new ArrayList<>(List.of(Installation.jarOf(Order.class)));
      for (Path library : libraries) {
        // javac passes over a jar whose name does not say that it is one.
        boolean named = library.toString().endsWith(".jar");
        classPath.add(
            named ? library : Files.copy(library, scratch.resolve(classPath.size() + ".jar")));
      }
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
      files.setLocationFromPaths(StandardLocation.SOURCE_OUTPUT, List.of(scratch));
      JavaCompiler.CompilationTask task =
          javac().getTask(null, files, diagnostics, OPTIONS, classes, units);
      task.setProcessors(List.of(new OrderProcessor()));
      boolean compiled = task.call();
      report(diagnostics.getDiagnostics(), compiled, what);
      for (Path root : files.getLocationAsPaths(StandardLocation.SOURCE_PATH)) {
        new SourceResources(root, output).copy();
      }
      return jars.pack(output);
    } finally {
      files.close();
      Directories.delete(scratch);
    }
  }

  private static void report(
      List<Diagnostic<? extends JavaFileObject>> all, boolean compiled, String what) {
    String errors =
        all.stream()
            .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
            .map(Object::toString)
            .distinct()
            .collect(Collectors.joining(System.lineSeparator()));
    if (!compiled || !errors.isEmpty()) {
      throw new RefusedException("Cannot compile %s:%n%s".formatted(what, errors));
    }
    all.stream()
        .filter(diagnostic -> "compiler.warn.proc.messager".equals(diagnostic.getCode()))
        .forEach(warning -> Terminal.note(warning.toString()));
  }

  /** The directory that the file's package starts in, if the file lies where its package says. */
  private static List<Path> sourceRoots(Path source, String packageName) {
    Path directory = source.toAbsolutePath().normalize().resolve("..").normalize();
    if (packageName.isEmpty()) {
      return List.of(directory);
    }
    Path below = Path.of(packageName.replace('.', '/'));
    return directory.endsWith(below)
        ? List.of(directory.resolve("../".repeat(below.getNameCount())).normalize())
        : List.of();
  }

  /** The first class with a main method, or else the one that is named as the file is. */
  private static String launchClass(CompilationUnitTree unit, Path source) {
    String fileName = String.valueOf(source.getFileName());
    return unit.getTypeDecls().stream()
        .flatMap(
            tree ->
                tree instanceof ClassTree type && hasMain(type) ? Stream.of(type) : Stream.empty())
        .map(type -> type.getSimpleName().toString())
        .findFirst()
        .orElse(fileName.substring(0, fileName.lastIndexOf('.')));
  }

  private static boolean hasMain(ClassTree type) {
    return type.getMembers().stream()
        .anyMatch(
            member ->
                member instanceof MethodTree method && method.getName().contentEquals("main"));
  }

  private static JavaCompiler javac() {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    if (javac == null) {
      throw new RefusedException(
          "This Java has no compiler. Use a full JDK 25, or a jar built with the processor.");
    }
    return javac;
  }

  /** As with {@code java Foo.java}, a public class need not be named as its file is. */
  private static final class AnyName extends ForwardingJavaFileObject<JavaFileObject> {
    AnyName(JavaFileObject file) {
      super(file);
    }

    @Override
    public Kind getKind() {
      return Kind.SOURCE;
    }

    @Override
    public boolean isNameCompatible(String simpleName, Kind kind) {
      return kind == Kind.SOURCE && !simpleName.endsWith("-info");
    }
  }
}
