package dev.behest.admin.differential;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.behest.Order;
import dev.behest.admin.program.Compiler;
import dev.behest.codegen.stubs.OrderProcessor;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A copy of a real jar in which the most called methods are procedures, with their stubs. They keep
 * no rule, so it is only for loading.
 */
record MarkedJar(Path path, List<String> classes, List<String> procedureClasses) {
  private static final int STATIC_PROCEDURES = 120;
  private static final int INSTANCE_PROCEDURES = 80;
  private static final int UNFIT =
      Opcodes.ACC_SYNCHRONIZED | Opcodes.ACC_SYNTHETIC | Opcodes.ACC_BRIDGE;

  private record Member(ClassNode owner, MethodNode method) {}

  static MarkedJar copy(Path original, Path directory) throws IOException {
    Map<String, ClassNode> classes = read(original);
    Map<String, Long> callers =
        classes.values().stream()
            .flatMap(type -> type.methods.stream())
            .flatMap(method -> callsIn(method).map(c -> c.owner + c.name + c.desc).distinct())
            .collect(groupingBy(call -> call, counting()));
    Set<String> owners = new TreeSet<>();
    Stream.concat(
            mostCalled(classes, callers, Opcodes.ACC_STATIC).limit(STATIC_PROCEDURES),
            mostCalled(classes, callers, 0).limit(INSTANCE_PROCEDURES))
        .forEach(
            member -> {
              member.method.visitAnnotation(Order.class.descriptorString(), true);
              owners.add(member.owner.name.replace('/', '.'));
            });
    Path path = directory.resolve("marked.jar");
    write(classes, path);
    addStubs(path, owners);
    return new MarkedJar(path, List.copyOf(classes.keySet()), List.copyOf(owners));
  }

  static Stream<MethodInsnNode> callsIn(MethodNode method) {
    return Arrays.stream(method.instructions.toArray())
        .filter(MethodInsnNode.class::isInstance)
        .map(MethodInsnNode.class::cast);
  }

  static ClassNode parse(byte[] bytes) {
    ClassNode type = new ClassNode();
    new ClassReader(bytes).accept(type, 0);
    return type;
  }

  private static Stream<Member> mostCalled(
      Map<String, ClassNode> classes, Map<String, Long> callers, int staticFlag) {
    return classes.values().stream()
        .filter(type -> !type.name.contains("$"))
        .flatMap(type -> type.methods.stream().map(method -> new Member(type, method)))
        .filter(member -> (member.method.access & (UNFIT | Opcodes.ACC_STATIC)) == staticFlag)
        .filter(member -> !member.method.name.startsWith("<"))
        .sorted(
            Comparator.comparingLong(
                m -> -callers.getOrDefault(m.owner.name + m.method.name + m.method.desc, 0L)));
  }

  private static Map<String, ClassNode> read(Path path) throws IOException {
    Map<String, ClassNode> classes = new TreeMap<>();
    try (JarFile jar = new JarFile(path.toFile())) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        if (entry.getName().endsWith(".class") && !entry.getName().contains("-")) {
          ClassNode type = parse(jar.getInputStream(entry).readAllBytes());
          classes.put(type.name.replace('/', '.'), type);
        }
      }
    }
    return classes;
  }

  private static void write(Map<String, ClassNode> classes, Path path) throws IOException {
    try (JarOutputStream jar =
        new JarOutputStream(new BufferedOutputStream(Files.newOutputStream(path)))) {
      jar.setLevel(0);
      for (ClassNode type : classes.values()) {
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        jar.putNextEntry(new JarEntry(type.name + ".class"));
        jar.write(writer.toByteArray());
      }
    }
  }

  /** Runs the processor directly, since a submission would refuse these procedures. */
  private static void addStubs(Path path, Set<String> owners) throws IOException {
    Path stubs = Files.createDirectory(path.resolveSibling("stubs"));
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, null)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH, List.of(path, Compiler.jarsToCompileAgainst().getFirst()));
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(stubs));
      StringWriter messages = new StringWriter();
      JavaCompiler.CompilationTask task = javac.getTask(messages, files, null, null, owners, null);
      task.setProcessors(List.of(new OrderProcessor()));
      assertThat(task.call()).withFailMessage(messages::toString).isTrue();
    }
    try (FileSystem jar = FileSystems.newFileSystem(path);
        Stream<Path> files = Files.walk(stubs)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        String name = stubs.relativize(file).toString().replace(File.separatorChar, '/');
        Files.copy(file, jar.getPath(name));
      }
    }
  }
}
