package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.sweep.Rows;
import dev.behest.admin.sweep.Sweep;
import dev.behest.admin.view.Terminal;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.protocol.Printed;
import dev.behest.protocol.RefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest sweep}. */
@Command(
    name = "sweep",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Call a procedure with every combination of its parameters' values, and write a row for each.",
      "A call that fails is a row with an error. PROGRAM may also be a sample's name."
    })
public final class SweepCommand implements Callable<Integer> {
  @Option(
      names = "--procedure",
      paramLabel = "NAME",
      description = "The static procedure to call (default: the one with main = true).")
  private @Nullable String procedure;

  @Option(
      names = "--param",
      paramLabel = "NAME=VALUES",
      description =
          "One for each parameter: 1..100, 0..1:0.05, a,b,c or for files 'in/*.dat'. In a value, {NAME} stands for an earlier one.")
  private List<String> parameters = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Where to write the rows (default: standard output).")
  private @Nullable Path output;

  @Option(
      names = "--format",
      paramLabel = "csv|jsonl",
      description = "Default: csv, unless FILE ends in .jsonl, .ndjson or .json.")
  private Rows.@Nullable Format format;

  @Option(names = "--json", description = "The same as --format jsonl.")
  private boolean json;

  @Option(
      names = "--files",
      paramLabel = "DIR",
      description = "Where to put the files that calls return (default: ${DEFAULT-VALUE}).")
  private Path files = Path.of("sweep-files");

  @Mixin private RunOptions options;
  @Mixin private ProgramOptions source;

  SweepCommand() {}

  @Override
  public Integer call() throws IOException {
    if (!source.arguments.isEmpty()) {
      throw new RefusedException(
          "'%s' belongs to no option. Quote a pattern, as in --param 'file=in/*.dat'."
              .formatted(source.arguments.getFirst()));
    }
    Program program = source.readOrSample(new ProgramReader(Home.current().code()));
    DeclaredProcedure called = program.find(procedure);
    if (called == null) {
      throw new RefusedException("Name the procedure to call with --procedure.");
    }
    boolean namedJson =
        output != null
            && output.toString().toLowerCase(Locale.ROOT).matches(".*\\.(jsonl|ndjson|json)");
    Rows.Format chosen =
        format != null ? format : json || namedJson ? Rows.Format.JSONL : Rows.Format.CSV;
    Sweep sweep =
        Sweep.of(
            program.load(Program.classOf(called)),
            called.key(),
            parameters,
            new Sweep.Target(output, chosen, files));
    // While the rows go to standard output, the program's own must not.
    Consumer<Printed> console =
        output != null
            ? Terminal::show
            : printed -> Terminal.show(new Printed(printed.job(), true, printed.bytes()));
    return new AttachedRun(options, console)
        .run(_ -> program, AttachedRun.SWEEP, sweep, parameters);
  }
}
