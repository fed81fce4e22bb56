package dev.behest.admin.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.behest.admin.view.Terminal;
import dev.behest.protocol.RefusedException;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes a file that an option names. An earlier one is replaced only by a whole new one. */
final class Export {
  interface Content {
    void writeTo(Writer out) throws IOException;
  }

  private Export() {}

  /** Does nothing if {@code file} is null. */
  static void write(@Nullable Path file, Content content) throws IOException {
    if (file == null) {
      return;
    }
    Path target = Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
    if (Files.isDirectory(target) || !Files.isDirectory(requireNonNull(target.getParent()))) {
      throw new RefusedException(
          "Cannot write "
              + file
              + (Files.isDirectory(target)
                  ? ", which is a directory."
                  : ": its directory does not exist."));
    }
    // Such as /dev/stdout.
    boolean isDevice = Files.exists(target) && !Files.isRegularFile(target);
    Path draft = isDevice ? target : target.resolveSibling(".behest-" + UUID.randomUUID());
    try {
      try (Writer out =
          new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft), UTF_8))) {
        content.writeTo(out);
      }
      Files.move(draft, target, ATOMIC_MOVE);
    } finally {
      if (!isDevice) {
        Files.deleteIfExists(draft);
      }
    }
    Terminal.note("Wrote " + file + ".");
  }
}
