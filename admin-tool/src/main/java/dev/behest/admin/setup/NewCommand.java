package dev.behest.admin.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.behest.admin.home.Installation;
import dev.behest.admin.home.Tool;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.RefusedException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code behest new}. */
@Command(
    name = "new",
    description = {
      "Write a small Maven project that uses Behest, with a test.",
      "Maven is run once, to put this installation's artifacts into its local repository."
    })
public final class NewCommand implements Callable<Integer> {
  private static final Map<String, String> FILES_BY_TEMPLATE =
      Map.of(
          "pom.xml", "pom.xml",
          "README.md", "README.md",
          "gitignore", ".gitignore",
          "Primes.txt", "src/main/java/example/Primes.java",
          "Launch.txt", "src/main/java/example/Launch.java",
          "PrimesTest.txt", "src/test/java/example/PrimesTest.java");

  @Parameters(paramLabel = "DIR", description = "A directory that is empty, or not there yet.")
  private Path directory;

  NewCommand() {}

  @Override
  public Integer call() throws IOException {
    requireRoom();
    String name = artifactId();
    for (Map.Entry<String, String> file : FILES_BY_TEMPLATE.entrySet()) {
      Path target = directory.resolve(file.getValue());
      Files.createDirectories(requireNonNull(target.toAbsolutePath().getParent()));
      String text =
          template(file.getKey())
              .replace("@name@", name)
              .replace("@version@", Installation.version());
      Files.writeString(target, text, StandardOpenOption.CREATE_NEW);
    }
    installArtifacts();
    Terminal.answer(
        "Made a project in %s. There, run:%n  mvn package%n  behest run --clients 2 target/%s.jar"
            .formatted(directory, name));
    return 0;
  }

  /** A repository that has only just been made counts as empty. */
  private void requireRoom() throws IOException {
    if (Files.isDirectory(directory)) {
      try (Stream<Path> entries = Files.list(directory)) {
        if (entries.allMatch(entry -> entry.endsWith(".git"))) {
          return;
        }
      }
    }
    if (Files.exists(directory)) {
      throw new RefusedException(
          directory + " is there already. Name a new or an empty directory.");
    }
  }

  private String artifactId() {
    String name =
        String.valueOf(directory.toAbsolutePath().normalize().getFileName())
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    return name.isEmpty() ? "example" : name;
  }

  private static String template(String name) throws IOException {
    try (InputStream in = requireNonNull(NewCommand.class.getResourceAsStream("project/" + name))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  private static void installArtifacts() {
    String maven = File.separatorChar == '\\' ? "mvn.cmd" : "mvn";
    String installer = Installation.mavenInstaller().toString();
    try {
      Tool.output(new ProcessBuilder(maven, "--batch-mode", "--quiet", "--file", installer), "");
    } catch (RefusedException e) {
      Terminal.note(
          "%s%nBefore the first build, run: mvn --file \"%s\""
              .formatted(e.getMessage(), installer));
    }
  }
}
