package dev.behest.admin.program;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.constantpool.StringEntry;
import java.lang.classfile.constantpool.Utf8Entry;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Under {@code java Foo.java}, every file of the source tree is a resource. Sending them all would
 * send whatever else lies there, so a job gets those that its classes' text could name.
 */
record SourceResources(Path root, Path classes) {
  private static final Pattern LOOKS_UP =
      Pattern.compile("getResource(s|AsStream)?|java/util/(ServiceLoader|ResourceBundle)");

  /** Where a concatenation or a format puts a value. */
  private static final String GAP = "\u0001|%\\d*[sd]";

  /** What is larger is data, which the program opens by its path. */
  private static final long MAX_BYTES = 64 << 20;

  /** Copies them in among the classes. */
  void copy() throws IOException {
    Set<String> names = new TreeSet<>(Set.of("META-INF/services/\u0001"));
    boolean looksUp = false;
    try (Stream<Path> files = Files.walk(classes)) {
      for (Path file : files.filter(it -> it.toString().endsWith(".class")).toList()) {
        String directory =
            classes.toUri().relativize(requireNonNull(file.getParent()).toUri()).getPath();
        for (PoolEntry entry : ClassFile.of().parse(file).constantPool()) {
          if (entry instanceof Utf8Entry word) {
            looksUp |= LOOKS_UP.matcher(word).matches();
          } else if (entry instanceof StringEntry constant && isSpecific(constant.stringValue())) {
            String text = constant.stringValue();
            String bundle = text.replace('.', '/');
            names.addAll(
                List.of(
                    text, directory + text, bundle + ".properties", bundle + "_\u0001.properties"));
          }
        }
      }
    }
    if (looksUp) {
      copySmallest(names.stream().map(name -> matches(name.replaceFirst("^/", ""))).toList());
    }
  }

  /** Takes all that one name matches, or none of it. */
  private void copySmallest(List<List<Path>> groups) throws IOException {
    long room = MAX_BYTES;
    for (List<Path> group :
        groups.stream().sorted(Comparator.comparingLong(SourceResources::bytes)).toList()) {
      List<Path> missing = group.stream().filter(file -> !Files.exists(copyOf(file))).toList();
      room -= bytes(missing);
      if (room < 0) {
        return;
      }
      for (Path file : missing) {
        Files.createDirectories(requireNonNull(copyOf(file).getParent()));
        Files.copy(file, copyOf(file));
      }
    }
  }

  private Path copyOf(Path file) {
    return classes.resolve(root.relativize(file));
  }

  /** Each takes at least a block, which also bounds their number. */
  private static long bytes(List<Path> files) {
    return files.stream().mapToLong(file -> Math.max(4096, file.toFile().length())).sum();
  }

  /**
   * A text with gaps must at least have a directory or an extension, or it would match anything.
   */
  private static boolean isSpecific(String text) {
    String[] fixed = text.split(GAP, -1);
    return fixed.length == 1
        || fixed[0].matches(".*\\w/.*")
        || fixed[fixed.length - 1].matches(".*\\.\\w+");
  }

  private List<Path> matches(String name) {
    String[] fixed = name.split(GAP, -1);
    int cut = fixed[0].lastIndexOf('/') + 1;
    File directory = new File(root.toFile(), name.substring(0, cut));
    Stream<File> found;
    if (fixed.length == 1) {
      found = Stream.of(new File(root.toFile(), name));
    } else {
      fixed[0] = fixed[0].substring(cut);
      String pattern = Stream.of(fixed).map(Pattern::quote).collect(Collectors.joining(".*"));
      found =
          Stream.of(
              requireNonNullElse(directory.listFiles((_, it) -> it.matches(pattern)), new File[0]));
    }
    return found
        .filter(file -> file.isFile() && file.canRead())
        .map(file -> file.toPath().normalize())
        .filter(file -> file.startsWith(root) && !file.toString().matches(".*\\.(class|key)"))
        .toList();
  }
}
