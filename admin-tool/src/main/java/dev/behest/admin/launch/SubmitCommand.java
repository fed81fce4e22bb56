package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.Stores;
import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.server.LocalServer;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest submit}. */
@Command(
    name = "submit",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Store a job for the server's clients to run, and print its id.",
      "It starts at --procedure, or the procedure with main = true, or the main method. Arguments are read by parameter type. PROGRAM may also be a sample's name."
    })
public final class SubmitCommand implements Callable<Integer> {
  @Option(
      names = "--procedure",
      paramLabel = "NAME",
      description = "The static procedure to start at, as in Fib.fib.")
  private @Nullable String procedure;

  @Option(names = "--json", description = "Print JSON, for programs.")
  private boolean json;

  @Mixin private JobOptions job;
  @Mixin private ProgramOptions source;

  SubmitCommand() {}

  @Override
  public Integer call() throws IOException {
    Home home = Home.current();
    Program program = source.readOrSample(new ProgramReader(home.code()));
    JobSpec.Entry entry = program.submittedEntry(procedure, source.arguments);
    Address address =
        job.server.address() != null ? job.server.address() : new Stores(job.server).homeServer();
    if (address != null) {
      submit(program, entry, job.server.connect(address));
    } else {
      try (LocalServer idle =
          new LocalServer(home.serverStore(), StoreKind.H2, home.code(), home.cache())) {
        submit(program, entry, idle);
      }
      Terminal.note(
          "No server is running on this home. The job will wait for 'behest server' and a client.");
    }
    return 0;
  }

  private void submit(Program program, JobSpec.Entry entry, Server server) throws IOException {
    JobId id = JobId.random();
    server.submit(job.upload(id, program, entry, server), null);
    if (json) {
      Json.print(Json.withId(id));
    } else {
      Terminal.answer(id.toString());
    }
  }
}
