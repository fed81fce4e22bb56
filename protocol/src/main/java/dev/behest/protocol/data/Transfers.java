package dev.behest.protocol.data;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.nio.file.Path;

/** Moves code to and from a server, unless the other side has it already. */
public record Transfers(Server server) {
  public DataId uploadCode(Path jar) throws IOException {
    DataId id = DataId.of(jar);
    if (!server.hasData(null, id)) {
      Blob code = Blob.of(jar);
      for (long offset = 0; offset == 0 || offset < code.size(); offset += CHUNK_BYTES) {
        server.writeData(null, id, offset, code.read(Ranges.chunk(offset, code.size())));
      }
      server.sealData(null, id);
    }
    return id;
  }

  public Path downloadCode(DataId id, DataDirectory cache) throws IOException {
    if (!cache.has(id)) {
      long offset = 0;
      byte[] chunk;
      do {
        chunk = server.readData(null, id, Ranges.of(offset, CHUNK_BYTES));
        cache.write(id, offset, chunk);
        offset += chunk.length;
      } while (chunk.length == CHUNK_BYTES);
      cache.seal(id, true);
    }
    return cache.path(id);
  }
}
