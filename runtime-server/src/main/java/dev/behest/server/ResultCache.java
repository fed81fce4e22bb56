package dev.behest.server;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.Directories;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The results of procedures marked {@code cache = true}, which all the stores of a home share. Each
 * is a directory named by its key, with a file for each output named by its place and its data id.
 */
public record ResultCache(Path root) {
  /** Large outputs are copied among the job's own values. A damaged entry counts as none. */
  @Nullable List<Payload> read(DataId key, DataDirectory values) throws IOException {
    Path entry = root.resolve(key.hex());
    String[] names = entry.toFile().list();
    if (names == null) {
      return null;
    }
    List<Payload> outputs = new ArrayList<>();
    for (String name : Arrays.stream(names).sorted().toList()) {
      Path file = entry.resolve(name);
      DataId id = DataId.of(file);
      if (!name.equals(nameOf(outputs.size(), id))) {
        Directories.delete(entry);
        return null;
      } else if (Files.size(file) <= Payload.INLINE_LIMIT) {
        outputs.add(new Payload.Inline(Files.readAllBytes(file)));
      } else {
        Path copy =
            Files.createTempFile(Files.createDirectories(values.directory()), "cached", ".part");
        Files.move(
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING),
            values.path(id),
            StandardCopyOption.ATOMIC_MOVE);
        outputs.add(new Payload.Stored(id, Files.size(file)));
      }
    }
    return outputs;
  }

  void write(DataId key, List<Payload> outputs, DataDirectory values) throws IOException {
    Path entry = root.resolve(key.hex());
    Path partial = Files.createTempDirectory(Directories.createPrivate(root), "part");
    try {
      for (int i = 0; i < outputs.size(); i++) {
        switch (outputs.get(i)) {
          case Payload.Inline small ->
              Files.write(partial.resolve(nameOf(i, DataId.of(small.bytes()))), small.bytes());
          case Payload.Stored large ->
              Files.copy(values.path(large.id()), partial.resolve(nameOf(i, large.id())));
        }
      }
      Files.move(partial, entry, StandardCopyOption.ATOMIC_MOVE);
    } catch (FileSystemException e) {
      // Another order with the same key may have got there first.
      if (!Files.isDirectory(entry)) {
        throw e;
      }
    } finally {
      Directories.delete(partial);
    }
  }

  private static String nameOf(int output, DataId id) {
    return "%03d-%s".formatted(output, id);
  }
}
