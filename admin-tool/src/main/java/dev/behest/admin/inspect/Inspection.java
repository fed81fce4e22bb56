package dev.behest.admin.inspect;

import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Records;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What these commands have in common. */
abstract class Inspection implements Callable<Integer> {
  /** A command about one job. */
  abstract static class OfJob extends Inspection {
    @Parameters(paramLabel = "JOB", description = "A job id, or its first few digits.")
    String job;
  }

  @Mixin private ServerOptions server;

  @Option(names = "--json", description = "Print JSON, for programs.")
  boolean json;

  /** Returns the exit code. */
  abstract int run(Stores stores) throws IOException, InterruptedException;

  @Override
  public final Integer call() throws IOException, InterruptedException {
    return run(new Stores(server));
  }

  static Records.Status status(Records store, JobId job) throws IOException {
    return Objects.requireNonNull(store.status(job));
  }

  /** Reads a job's console from one position onwards, and remembers how far it has got. */
  static final class ConsoleReader {
    private final Consumer<Printed> sink;
    private long position;

    ConsoleReader(Consumer<Printed> sink) {
      this.sink = sink;
    }

    void read(Records store, JobId job, long after) throws IOException {
      position = Math.max(position, after);
      for (List<Records.Console> page = store.console(job, position);
          !page.isEmpty();
          page = store.console(job, position)) {
        page.forEach(chunk -> sink.accept(chunk.printed()));
        position = page.getLast().position();
      }
    }
  }
}
