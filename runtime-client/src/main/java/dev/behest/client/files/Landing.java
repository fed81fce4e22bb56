package dev.behest.client.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Puts what an order has written at its caller's path. It is first put together beside that, so a
 * file or a new directory appears whole or not at all.
 */
public final class Landing {
  private Landing() {}

  /** {@code given} is what the order was given there. What it has deleted of that goes. */
  public static void land(Tree written, Tree given, Path path, Copier copier) {
    try {
      if (written.use() == Tree.Use.UNTOUCHED) {
        return;
      } else if (!written.entries().isEmpty()) {
        write(written, path, copier);
      }
      Set<String> left =
          written.entries().stream().map(Tree.Entry::path).collect(Collectors.toSet());
      for (Tree.Entry old : given.entries().reversed()) {
        if (!left.contains(old.path()) && old.kind() != Tree.Kind.SPECIAL) {
          delete(old.under(path));
        }
      }
    } catch (IOException e) {
      throw new FileException("Cannot write " + path, e);
    }
  }

  /** A directory that is there keeps the files that the tree does not have. */
  public static void write(Tree tree, Path path, Copier copier) throws IOException {
    boolean isSpecial =
        Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path);
    Path target = isSpecial ? path : Snapshots.where(path);
    Path beside = Files.isDirectory(target) ? target : requireNonNull(target.getParent());
    Path hidden =
        isSpecial
            ? Files.createTempDirectory("behest")
            : Files.createTempDirectory(Files.createDirectories(beside), ".behest-");
    try {
      Path whole = hidden.resolve("whole");
      copier.copy(tree, whole, Copier.Mode.LAST);
      if (isSpecial) {
        try (OutputStream out = Files.newOutputStream(target)) {
          Files.copy(whole, out);
        }
      } else {
        move(whole, target);
      }
    } finally {
      Directories.delete(hidden);
    }
  }

  private static void move(Path from, Path to) throws IOException {
    if (Files.isDirectory(from) && Files.isDirectory(to)) {
      try (Stream<Path> inside = Files.list(from)) {
        for (Path each : inside.toList()) {
          move(each, Snapshots.where(to.resolve(each.getFileName())));
        }
      }
      return;
    } else if (Files.isRegularFile(to) && Files.isRegularFile(from)) {
      // A rename would replace what the program could not have written, and lose who may read it.
      if (!Files.isWritable(to)) {
        throw new AccessDeniedException(to.toString());
      } else if (Directories.isPosix()) {
        Files.setPosixFilePermissions(from, Files.getPosixFilePermissions(to));
      }
    }
    Files.move(from, to, ATOMIC_MOVE);
  }

  private static void delete(Path path) throws IOException {
    try {
      Files.deleteIfExists(path);
    } catch (DirectoryNotEmptyException e) {
      // The order never saw what is in it.
    }
  }
}
