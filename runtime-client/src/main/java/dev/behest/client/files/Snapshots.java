package dev.behest.client.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.client.files.Tree.Entry;
import dev.behest.client.files.Tree.Kind;
import dev.behest.protocol.DataId;
import dev.behest.protocol.data.Directories;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Lists what is at a path, following links. */
public final class Snapshots {
  static final int MOST_ENTRIES = 100_000;

  /** Says where a file's bytes are to be found. */
  interface Contents {
    Content of(Path file, Stamp stamp) throws IOException;
  }

  private Snapshots() {}

  /** The files stay their program's. */
  public static Tree of(Path path, Tree.Use use) {
    boolean isShallow = use == Tree.Use.WRITE || use == Tree.Use.IN_PLACE;
    return new Tree(
        path.toString(),
        where(path).toString(),
        use,
        isShallow ? rootOf(path) : entries(path, null, Content::lent),
        path);
  }

  /** Two names of one file give the same, whether or not that exists yet. */
  public static Path where(Path path) {
    Path absolute = path.toAbsolutePath();
    Path parent = absolute.getParent();
    try {
      return absolute.toRealPath();
    } catch (IOException missing) {
      return parent == null ? absolute : where(parent).resolve(absolute.getFileName()).normalize();
    }
  }

  static List<Entry> rootOf(Path path) {
    Kind kind =
        Files.isDirectory(path)
            ? Kind.DIRECTORY
            : Files.isRegularFile(path) ? Kind.FILE : Kind.SPECIAL;
    return Files.exists(path) ? List.of(new Entry("", kind, null)) : List.of();
  }

  /** {@code skipped} is a directory to leave out. */
  static List<Entry> entries(Path root, @Nullable Path skipped, Contents contents) {
    List<Entry> entries = new ArrayList<>();
    try {
      for (Map.Entry<Path, BasicFileAttributes> found : walk(root, skipped).entrySet()) {
        Path file = found.getKey();
        BasicFileAttributes attributes = found.getValue();
        Kind kind = kindOf(file, attributes);
        boolean hasBytes = attributes.size() > 0 && (kind == Kind.FILE || kind == Kind.PROGRAM);
        entries.add(
            new Entry(
                file.equals(root)
                    ? ""
                    : file.subpath(
                            root.toString().isEmpty() ? 0 : root.getNameCount(),
                            file.getNameCount())
                        .toString()
                        .replace(File.separatorChar, '/'),
                kind,
                hasBytes ? contents.of(file, Stamp.of(attributes)) : null));
      }
    } catch (IOException e) {
      throw new FileException("Cannot read " + root, e);
    }
    return entries;
  }

  /** Stands for the content of a path that is not worth hashing. */
  static String stampsOf(Path root) {
    try {
      StringBuilder all = new StringBuilder();
      walk(root, null)
          .forEach((file, it) -> all.append(List.of(file, it.size(), it.lastModifiedTime())));
      return DataId.of(all.toString().getBytes(UTF_8)).hex();
    } catch (IOException tooManyOrUnreadable) {
      // Nothing is then reused.
      return UUID.randomUUID().toString();
    }
  }

  static SortedMap<Path, BasicFileAttributes> walk(Path root, @Nullable Path skipped)
      throws IOException {
    SortedMap<Path, BasicFileAttributes> found = new TreeMap<>();
    Object skippedKey =
        skipped != null && Files.isDirectory(root) && Files.exists(skipped)
            ? Stamp.of(skipped).key()
            : null;
    FileVisitor<Path> visitor =
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path directory, BasicFileAttributes attributes)
              throws IOException {
            return skippedKey != null
                    && skippedKey.equals(attributes.fileKey())
                    && !directory.equals(root)
                ? FileVisitResult.SKIP_SUBTREE
                : visitFile(directory, attributes);
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            // A link is left only where it leads nowhere.
            if (!attributes.isSymbolicLink()) {
              found.put(file, attributes);
            }
            if (found.size() > MOST_ENTRIES) {
              throw new IOException(
                  "it holds over %,d files. Pass a part of it, or name it with --shared-path"
                      .formatted(MOST_ENTRIES));
            }
            return FileVisitResult.CONTINUE;
          }
        };
    if (Files.exists(root)) {
      Files.walkFileTree(root, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, visitor);
    }
    return found;
  }

  private static Kind kindOf(Path file, BasicFileAttributes attributes) throws IOException {
    if (attributes.isDirectory()) {
      return Kind.DIRECTORY;
    } else if (!attributes.isRegularFile() || (attributes.size() == 0 && hasBytesAnyway(file))) {
      return Kind.SPECIAL;
    }
    return Directories.isPosix() && Files.isExecutable(file) ? Kind.PROGRAM : Kind.FILE;
  }

  /** As the files of {@code /proc} have. */
  private static boolean hasBytesAnyway(Path file) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.read() >= 0;
    } catch (AccessDeniedException e) {
      return false;
    }
  }
}
