package dev.behest.protocol.data;

import static dev.behest.protocol.data.DataDirectory.CHUNK_BYTES;

import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Server;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Moves code and large values to and from a server, unless the other side has them already. */
public record Transfers(Server server) {
  public DataId uploadCode(Path jar) throws IOException {
    DataId id = DataId.of(jar);
    try (InputStream in = Files.newInputStream(jar)) {
      upload(null, id, in);
    }
    return id;
  }

  public void uploadValue(JobId job, DataId id, byte[] bytes) throws IOException {
    upload(job, id, new ByteArrayInputStream(bytes));
  }

  private void upload(@Nullable JobId job, DataId id, InputStream in) throws IOException {
    if (server.hasData(job, id)) {
      return;
    }
    long offset = 0;
    byte[] chunk;
    do {
      chunk = in.readNBytes(CHUNK_BYTES);
      server.writeData(job, id, offset, chunk);
      offset += chunk.length;
    } while (chunk.length == CHUNK_BYTES);
    server.sealData(job, id);
  }

  public Path downloadCode(DataId id, DataDirectory cache) throws IOException {
    if (!cache.has(id)) {
      long offset = 0;
      byte[] chunk;
      do {
        chunk = server.readData(null, id, offset);
        cache.write(id, offset, chunk);
        offset += chunk.length;
      } while (chunk.length == CHUNK_BYTES);
      cache.seal(id, true);
    }
    return cache.path(id);
  }

  public byte[] downloadValue(JobId job, Payload.Stored value) throws IOException {
    byte[] bytes = new byte[Math.toIntExact(value.size())];
    for (long offset = 0; offset < bytes.length; offset += CHUNK_BYTES) {
      byte[] chunk = server.readData(job, value.id(), offset);
      if (chunk.length != Math.min(CHUNK_BYTES, bytes.length - offset)) {
        throw new IOException("The server's copy of " + value.id() + " has the wrong size");
      }
      System.arraycopy(chunk, 0, bytes, (int) offset, chunk.length);
    }
    return bytes;
  }
}
