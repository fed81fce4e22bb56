package dev.behest.admin;

import dev.behest.admin.home.Installation;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/**
 * Starts a command in a JVM with the right options, where the script {@code bin/behest} cannot: on
 * Windows, and for the library.
 */
public final class Relaunch {
  private static final Set<String> TAKE_JVM_OPTIONS =
      Set.of("run", "sample", "sweep", "server", "submit", "library");

  private Relaunch() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path file = Files.createTempFile("behest", ".arguments");
    file.toFile().deleteOnExit();
    Process command = command(List.of(), List.of(args), file).inheritIO().start();
    // Ctrl-C reaches both processes, and the prompt must not come back before the other has left.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> command.onExit().join()));
    System.exit(command.waitFor());
  }

  /** The arguments go into {@code file}, which has no limit of length and one way of quoting. */
  public static ProcessBuilder command(List<String> jvmOptions, List<String> arguments, Path file)
      throws IOException {
    List<String> all = new ArrayList<>(jvmOptions);
    all.addAll(jvmOptionsIn(arguments));
    all.add(BehestCommand.class.getName());
    all.addAll(arguments);
    String text = all.stream().map(Relaunch::quoted).collect(Collectors.joining("\n"));
    Files.write(file, text.getBytes(Charset.forName(System.getProperty("native.encoding"))));
    return new ProcessBuilder(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "@" + Installation.jvmOptions(),
        "-cp",
        Installation.libraries() + File.separator + "*",
        "@" + file);
  }

  /** Those that {@code -J} and {@code -D} give for the command's own JVM. */
  private static List<String> jvmOptionsIn(List<String> arguments) {
    if (arguments.stream().noneMatch(it -> it.startsWith("-J") || it.startsWith("-D"))
        || !TAKE_JVM_OPTIONS.contains(arguments.getFirst())) {
      return List.of();
    }
    CommandSpec command;
    try {
      command =
          BehestCommand.commandLineFor(arguments.getFirst())
              .parseArgs(arguments.toArray(String[]::new))
              .subcommand()
              .commandSpec();
    } catch (ParameterException e) {
      // The command itself will say what is wrong.
      return List.of();
    }
    List<String> options = new ArrayList<>();
    if (command.findOption("-J") != null) {
      options.addAll(command.findOption("-J").getValue());
    }
    if (command.findOption("-D") != null) {
      Map<String, String> properties = command.findOption("-D").getValue();
      properties.forEach((name, value) -> options.add("-D" + name + "=" + value));
    }
    return options;
  }

  private static String quoted(String argument) {
    return '"'
        + argument
            .replace("\\", "\\\\")
            .replace("\"", "\\\"")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
        + '"';
  }
}
