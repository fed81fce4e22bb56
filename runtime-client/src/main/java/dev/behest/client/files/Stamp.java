package dev.behest.client.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** What shows that a file is still as it was, without reading it. */
record Stamp(long size, FileTime modified, @Nullable Object key) {
  static Stamp of(BasicFileAttributes attributes) {
    return new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
  }

  static Stamp of(Path file) throws IOException {
    return of(Files.readAttributes(file, BasicFileAttributes.class));
  }

  boolean fits(Path file) {
    try {
      return equals(of(file));
    } catch (IOException gone) {
      return false;
    }
  }
}
