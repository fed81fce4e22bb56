package dev.behest.admin.launch;

import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.program.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** A program and its arguments. */
final class ProgramOptions {
  @Option(
      names = {"--classpath", "--class-path", "-cp", "-classpath"},
      paramLabel = "PATH",
      description = "The program's libraries: jars, directories and DIR/*.")
  private String libraries = "";

  @Option(
      names = "--main-class",
      paramLabel = "CLASS",
      description = "The class to start, if not the program's own choice.")
  private @Nullable String mainClass;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "PROGRAM",
      description = "A jar, or a single .java file.")
  private @Nullable Path file;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "The program's arguments.")
  List<String> arguments = new ArrayList<>();

  boolean isGiven() {
    return file != null;
  }

  Path file() {
    if (file == null) {
      throw new ParameterException(command.commandLine(), "Missing required parameter: 'PROGRAM'");
    }
    return file;
  }

  Program readOrSample(ProgramReader reader) throws IOException {
    String name = file().toString();
    return !Files.isRegularFile(file()) && new Samples().has(name)
        ? reader.readSample(name)
        : read(reader);
  }

  Program read(ProgramReader reader) throws IOException {
    return reader.read(file(), libraries, mainClass);
  }
}
