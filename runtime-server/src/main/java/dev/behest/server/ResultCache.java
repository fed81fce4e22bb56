package dev.behest.server;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.data.Blob;
import dev.behest.protocol.data.DataStore;
import dev.behest.protocol.data.Directories;
import dev.behest.server.store.InputsColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The results of procedures marked {@code cache = true}, which all the stores of a home share. Each
 * is a directory named by its key, with a file for each output named by its place and its data id.
 * The file of an output that names files holds an {@link InputsColumn}, and its name says so. The
 * parts that this refers to are in a directory beside it.
 */
public record ResultCache(Path root) {
  private static final String FILED = ".filed";
  private static final String PARTS = "parts";

  /** Large outputs are copied among the job's own values. A damaged entry counts as none. */
  @Nullable List<Payload> read(DataId key, DataStore values, JobId job) throws IOException {
    Path entry = root.resolve(key.hex());
    String[] names = entry.toFile().list((_, name) -> !name.equals(PARTS));
    if (names == null) {
      return null;
    }
    List<Payload> outputs = new ArrayList<>();
    Map<DataId, Path> large = new HashMap<>();
    boolean isSound = true;
    for (String name : Arrays.stream(names).sorted().toList()) {
      Path file = entry.resolve(name);
      DataId id = DataId.of(file);
      isSound &= name.replace(FILED, "").equals(nameOf(outputs.size(), id));
      if (isSound && name.endsWith(FILED)) {
        outputs.add((Payload) InputsColumn.read(Files.readAllBytes(file)).getFirst());
        for (Payload.Stored part : outputs.getLast().stored().toList()) {
          Path content = entry.resolve(PARTS).resolve(part.id().hex());
          isSound &= Files.exists(content) && DataId.of(content).equals(part.id());
          large.put(part.id(), content);
        }
      } else if (Files.size(file) <= Payload.INLINE_LIMIT) {
        outputs.add(new Payload.Inline(Files.readAllBytes(file)));
      } else {
        large.put(id, file);
        outputs.add(new Payload.Stored(id, Files.size(file)));
      }
    }
    if (!isSound) {
      Directories.delete(entry);
      return null;
    }
    for (Map.Entry<DataId, Path> value : large.entrySet()) {
      values.write(job.toString(), value.getKey(), Blob.of(value.getValue()));
    }
    return outputs;
  }

  void write(DataId key, List<Payload> outputs, DataStore values, JobId job) throws IOException {
    Path entry = root.resolve(key.hex());
    Path partial = Files.createTempDirectory(Directories.createPrivate(root), "part");
    try {
      for (int i = 0; i < outputs.size(); i++) {
        switch (outputs.get(i)) {
          case Payload.Inline small ->
              Files.write(partial.resolve(nameOf(i, DataId.of(small.bytes()))), small.bytes());
          case Payload.Stored large ->
              copy(large, values, job, partial.resolve(nameOf(i, large.id())));
          case Payload.Filed filed -> {
            byte[] column = InputsColumn.write(List.of(filed));
            Files.write(partial.resolve(nameOf(i, DataId.of(column)) + FILED), column);
            Path parts = Files.createDirectories(partial.resolve(PARTS));
            for (Payload.Stored part : filed.stored().toList()) {
              copy(part, values, job, parts.resolve(part.id().hex()));
            }
          }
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

  private static void copy(Payload.Stored value, DataStore values, JobId job, Path to)
      throws IOException {
    try (OutputStream out = Files.newOutputStream(to)) {
      for (long offset = 0; offset < value.size(); offset += CHUNK_BYTES) {
        out.write(values.read(job.toString(), value.id(), Ranges.chunk(offset, value.size())));
      }
    }
  }

  private static String nameOf(int output, DataId id) {
    return "%03d-%s".formatted(output, id);
  }
}
