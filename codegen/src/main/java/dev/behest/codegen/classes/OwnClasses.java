package dev.behest.codegen.classes;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Tells a program's own classes from its libraries. */
public final class OwnClasses {
  /** A jar with more classes than this is taken to have its libraries packed into it. */
  private static final int MOST = 2000;

  private OwnClasses() {}

  /** The internal names of the classes in the jars that hold the main class or a procedure. */
  public static Set<String> of(
      List<Path> jars, List<DeclaredProcedure> procedures, @Nullable String mainClass)
      throws IOException {
    Set<String> anchors = new HashSet<>();
    if (mainClass != null) {
      anchors.add(mainClass.replace('.', '/'));
    }
    procedures.forEach(procedure -> anchors.add(procedure.owner().name));
    Set<String> names = new TreeSet<>();
    for (Path jar : jars) {
      try (ZipFile zip = new ZipFile(jar.toFile())) {
        if (anchors.stream().anyMatch(name -> zip.getEntry(name + ".class") != null)) {
          names.addAll(classesOf(zip, anchors));
        }
      }
    }
    return names;
  }

  private static List<String> classesOf(ZipFile jar, Set<String> anchors) {
    List<String> found = new ArrayList<>();
    int artifacts = 0;
    for (ZipEntry entry : Collections.list(jar.entries())) {
      String name = entry.getName();
      if (name.startsWith("META-INF/maven/") && name.endsWith("/pom.properties")) {
        artifacts++;
      } else if (name.endsWith(".class") && !name.contains("-") && !isApi(name)) {
        found.add(name.substring(0, name.lastIndexOf('.')));
      }
    }
    if (artifacts > 1 || found.size() > MOST) {
      List<String> domains = anchors.stream().map(OwnClasses::domainOf).distinct().toList();
      found.removeIf(name -> !domains.contains(domainOf(name)));
    }
    return found;
  }

  public static boolean isApi(String name) {
    String directory = name.substring(0, name.lastIndexOf('/') + 1);
    return directory.equals("dev/behest/") || directory.equals("dev/behest/hook/");
  }

  /** The first two parts of a class's package. */
  private static String domainOf(String name) {
    int first = name.indexOf('/');
    return name.substring(0, Math.max(first, name.indexOf('/', first + 1)) + 1);
  }
}
