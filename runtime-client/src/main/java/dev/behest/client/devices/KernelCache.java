package dev.behest.client.devices;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.behest.protocol.DataId;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Built kernels on disk. Each file starts with its hash, since a driver may crash on a bad one. */
record KernelCache(Path directory) {
  private static final int HASH_CHARS = 64;

  /** {@code key} is all that the binary depends on. Returns none if there is no whole one. */
  byte[] read(String key) {
    try {
      byte[] file = Files.readAllBytes(pathOf(key));
      byte[] binary = Arrays.copyOfRange(file, Math.min(HASH_CHARS, file.length), file.length);
      return Arrays.equals(hashOf(binary), Arrays.copyOf(file, HASH_CHARS)) ? binary : new byte[0];
    } catch (IOException e) {
      return new byte[0];
    }
  }

  void write(String key, byte[] binary) {
    try {
      Path partial = Files.createTempFile(Files.createDirectories(directory), null, null);
      try {
        Files.write(partial, hashOf(binary));
        Files.write(partial, binary, APPEND);
        Files.move(partial, pathOf(key), ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(partial);
      }
    } catch (IOException e) {
      // The kernel is built again next time.
    }
  }

  private Path pathOf(String key) {
    return directory.resolve(DataId.of(key.getBytes(UTF_8)).hex());
  }

  private static byte[] hashOf(byte[] binary) {
    return DataId.of(binary).hex().getBytes(US_ASCII);
  }
}
