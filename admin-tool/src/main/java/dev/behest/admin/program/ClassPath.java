package dev.behest.admin.program;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.protocol.RefusedException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.TreeSet;
import java.util.jar.Attributes;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** Flattens a class path into jars alone, in the order that {@code java} would search it. */
record ClassPath(JarWriter jars) {
  /** Marks the library's jar, which is large, and of no use to a job. */
  private static final Attributes.Name BEHEST_RUNTIME = new Attributes.Name("Behest-Runtime");

  /** Splits a command-line class path, and expands {@code dir/*}. */
  static List<Path> split(String classPath) throws IOException {
    List<Path> entries = new ArrayList<>();
    for (StringTokenizer parts = new StringTokenizer(classPath, File.pathSeparator);
        parts.hasMoreTokens(); ) {
      String part = parts.nextToken();
      boolean wildcard = part.endsWith("*");
      Path path = Path.of(wildcard ? part.substring(0, part.length() - 1) : part);
      if (!Files.exists(path)) {
        throw new RefusedException(
            "There is no such file: " + path + ", which is on the class path.");
      }
      entries.addAll(wildcard ? jarsIn(path) : List.of(path));
    }
    return entries;
  }

  static List<Path> jarsIn(Path directory) throws IOException {
    try (Stream<Path> files = Files.list(directory)) {
      return files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .toList();
    }
  }

  static @Nullable String attribute(Path jar, Attributes.Name name) throws IOException {
    String value = attributes(jar).getValue(name);
    return value == null ? null : value.strip();
  }

  private static Attributes attributes(Path jar) throws IOException {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      return manifest == null ? new Attributes() : manifest.getMainAttributes();
    } catch (ZipException e) {
      throw new RefusedException(
          jar + " is not a jar (" + e.getMessage() + "). A program is a jar or a .java file.");
    }
  }

  /** The classes that have one of these words in their constant pools. */
  static List<String> classesMentioning(List<String> words, List<Path> jars) throws IOException {
    Set<String> classes = new TreeSet<>();
    for (Path path : jars) {
      try (JarFile jar = new JarFile(path.toFile(), false)) {
        for (JarEntry entry : Collections.list(jar.entries())) {
          String name = entry.getName();
          if (name.endsWith(".class") && !name.contains("-INF/")) {
            try (InputStream in = jar.getInputStream(entry)) {
              String text = new String(in.readAllBytes(), UTF_8);
              if (words.stream().anyMatch(text::contains)) {
                classes.add(name.substring(0, name.lastIndexOf('.')).replace('/', '.'));
              }
            }
          }
        }
      }
    }
    return List.copyOf(classes);
  }

  List<Path> resolve(List<Path> entries) throws IOException {
    List<Path> resolved = new ArrayList<>();
    Set<Path> seen = new HashSet<>();
    for (Path entry : entries) {
      add(entry, seen, resolved);
    }
    return resolved;
  }

  private void add(Path entry, Set<Path> seen, List<Path> resolved) throws IOException {
    // Like java, pass over what a manifest names and is not there.
    if (!Files.exists(entry) || !seen.add(entry.toRealPath())) {
      return;
    }
    if (Files.isDirectory(entry)) {
      resolved.add(jars.pack(entry));
      return;
    }
    Attributes attributes = attributes(entry);
    if (attributes.containsKey(BEHEST_RUNTIME)) {
      return;
    }
    String more = attributes.getValue(Attributes.Name.CLASS_PATH);
    Path jar = entry.toRealPath();
    resolved.add(jar);
    for (StringTokenizer urls = new StringTokenizer(more == null ? "" : more);
        urls.hasMoreTokens(); ) {
      String url = urls.nextToken();
      try {
        URI target = jar.toUri().resolve(url);
        if ("file".equals(target.getScheme())) {
          add(Path.of(target), seen, resolved);
        }
      } catch (IllegalArgumentException e) {
        throw new RefusedException(
            "The Class-Path of %s has '%s', which is not a URL.".formatted(entry, url));
      }
    }
  }
}
