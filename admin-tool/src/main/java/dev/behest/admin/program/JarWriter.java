package dev.behest.admin.program;

import dev.behest.protocol.DataId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.DataDirectory;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Packs a directory of classes. The same files give the same bytes, and so the same data id. */
record JarWriter(DataDirectory code) {
  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

  /** A directory this large holds more than code, and every client would be sent it. */
  private static final long MAX_BYTES = 512L << 20;

  private static final int MAX_FILES = 50_000;

  Path pack(Path directory) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (Stream<Path> files = Files.walk(directory, FileVisitOption.FOLLOW_LINKS);
        ZipOutputStream jar = new ZipOutputStream(bytes)) {
      List<Path> found =
          files
              .skip(1)
              .filter(file -> Files.isRegularFile(file) || Files.isDirectory(file))
              .filter(this::isNotOurs)
              .limit(MAX_FILES + 1)
              .sorted()
              .toList();
      if (found.size() > MAX_FILES
          || found.stream().mapToLong(file -> file.toFile().length()).sum() > MAX_BYTES) {
        throw new RefusedException(
            "The directory %s on the class path holds over %d MB or %d files. Name a jar, or a directory of classes alone."
                .formatted(directory, MAX_BYTES >> 20, MAX_FILES));
      }
      for (Path file : found) {
        String separator = file.getFileSystem().getSeparator();
        String name = directory.relativize(file).toString().replace(separator, "/");
        // Libraries that scan a directory of resources look for its entry.
        boolean isDirectory = Files.isDirectory(file);
        ZipEntry entry = new ZipEntry(isDirectory ? name + "/" : name);
        entry.setTimeLocal(FIXED_TIME);
        jar.putNextEntry(entry);
        if (!isDirectory) {
          Files.copy(file, jar);
        }
      }
    }
    byte[] packed = bytes.toByteArray();
    DataId id = DataId.of(packed);
    if (!code.has(id)) {
      code.write(id, 0, packed);
      code.seal(id, true);
    }
    return code.path(id);
  }

  /** A class path of "." may well contain the home, with its key and its stores. */
  private boolean isNotOurs(Path file) {
    Path home = code.directory().resolve("..").normalize();
    return !file.toAbsolutePath().normalize().startsWith(home);
  }
}
