package dev.behest.protocol.data;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.Provider;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The built-in store: the server's own directory, or one that every machine has mounted. */
public record DirectoryStore(Path root) implements DataStore {
  /** Opens {@code file:} URIs. */
  public static final class Opener implements Provider {
    @Override
    public String scheme() {
      return "file";
    }

    @Override
    public DataStore open(URI uri) throws IOException {
      Path root = Path.of(uri);
      // To make it would hide that it is not mounted.
      if (!Files.isDirectory(root)) {
        throw new IOException(root + " is not a directory on this machine");
      }
      return new DirectoryStore(root);
    }
  }

  public DataDirectory directory(String space) {
    return new DataDirectory(root.resolve(space));
  }

  @Override
  public boolean has(String space, DataId id) {
    return directory(space).has(id);
  }

  @Override
  public void write(String space, DataId id, Blob content) throws IOException {
    DataDirectory directory = directory(space);
    Directories.createPrivate(directory.directory());
    for (long offset = 0; offset == 0 || offset < content.size(); offset += CHUNK_BYTES) {
      directory.write(id, offset, content.read(Ranges.chunk(offset, content.size())));
    }
    directory.seal(id, true);
  }

  @Override
  public byte[] read(String space, DataId id, Ranges ranges) throws IOException {
    return directory(space).read(id, ranges);
  }

  @Override
  public List<String> spaces() {
    return names(root, "[0-9a-f]{12}").toList();
  }

  @Override
  public List<DataId> list(String space) {
    return names(root.resolve(space), "[0-9a-f]{64}").map(DataId::new).toList();
  }

  @Override
  public void delete(String space, DataId id) throws IOException {
    Files.deleteIfExists(directory(space).path(id));
  }

  @Override
  public void delete(String space) throws IOException {
    Directories.delete(root.resolve(space));
  }

  private static Stream<String> names(Path directory, String pattern) {
    return Stream.ofNullable(directory.toFile().list())
        .flatMap(Arrays::stream)
        .filter(name -> name.matches(pattern));
  }
}
