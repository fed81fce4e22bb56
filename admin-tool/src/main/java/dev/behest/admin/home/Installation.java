package dev.behest.admin.home;

import java.net.URISyntaxException;
import java.nio.file.Path;

/** Where Behest's own files are. */
public final class Installation {
  private Installation() {}

  public static String version() {
    return Installation.class.getPackage().getImplementationVersion();
  }

  public static Path launcher() {
    return root().resolve("bin/behest");
  }

  public static Path libraries() {
    return root().resolve("lib");
  }

  /** The artifact {@code dev.behest:behest}, which has the runtime as a resource. */
  public static Path libraryJar() {
    return root().resolve("maven/behest.jar");
  }

  /** The build file that puts the artifacts into Maven's local repository. */
  public static Path mavenInstaller() {
    return root().resolve("maven/pom.xml");
  }

  public static Path sparkApplication() {
    return root().resolve("spark/behest-cluster-spark.jar");
  }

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

  public static Path root() {
    return jarOf(Installation.class).resolve("../..").normalize();
  }
}
