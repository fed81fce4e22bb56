package dev.behest.admin.home;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Where Behest's own files are. */
public final class Installation {
  private Installation() {}

  public static Path samples() {
    return root().resolve("samples");
  }

  /** The options of every JVM that runs a job's code, as an argument file. */
  public static Path jvmOptions() {
    return root().resolve("bin/jvm.options");
  }

  public static Path jarOf(Class<?> type) {
    try {
      return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    } catch (URISyntaxException e) {
      throw new LinkageError(type.getName(), e);
    }
  }

  private static Path root() {
    return jarOf(Installation.class).resolve("../..").normalize();
  }
}
