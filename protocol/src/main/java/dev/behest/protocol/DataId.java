package dev.behest.protocol;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Names a value or a jar by the SHA-256 of its bytes. */
public record DataId(String hex) implements Serializable {
  /** The check matters, because a data id is also a file name. */
  public DataId {
    if (hex.length() != 64 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw new IllegalArgumentException("Not a data id: " + hex);
    }
  }

  public static DataId of(byte[] bytes) {
    return new DataId(HexFormat.of().formatHex(newDigest().digest(bytes)));
  }

  public static DataId of(Path file) throws IOException {
    MessageDigest digest = newDigest();
    try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
      in.transferTo(OutputStream.nullOutputStream());
    }
    return of(digest);
  }

  /** Of all that a {@link #newDigest} has been given. */
  public static DataId of(MessageDigest digest) {
    return new DataId(HexFormat.of().formatHex(digest.digest()));
  }

  public static MessageDigest newDigest() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new LinkageError("Every JDK has SHA-256", e);
    }
  }

  @Override
  public String toString() {
    return hex;
  }
}
