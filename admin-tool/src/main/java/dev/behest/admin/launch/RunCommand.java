package dev.behest.admin.launch;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code behest run}. */
@Command(
    name = "run",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Run a program's main method here, as java would, with its orders in parallel.",
      "Without --server, this process is its own server and client. Options go before PROGRAM."
    })
public final class RunCommand implements Callable<Integer> {
  @Mixin private RunOptions options;
  @Mixin private ProgramOptions program;

  RunCommand() {}

  @Override
  public Integer call() throws IOException {
    if (options.resume != null && !program.isGiven()) {
      return new AttachedRun(options).run(null, List.of());
    }
    program.file();
    return new AttachedRun(options).run(program::read, program.arguments);
  }
}
