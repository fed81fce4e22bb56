package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.Stores;
import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.client.files.Shelving;
import dev.behest.client.files.Tree;
import dev.behest.codegen.classes.DeclaredProcedure;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import dev.behest.server.LocalServer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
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
      "It starts at --procedure, or the procedure with main = true, or the main method. Arguments are read by parameter type, and the files of Path arguments are uploaded. PROGRAM may also be a sample's name."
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
    return new Stores(job.server).withServer(server -> submit(program, entry, server));
  }

  private int submit(Program program, JobSpec.Entry entry, Server server) throws IOException {
    JobId id = JobId.random();
    DeclaredProcedure first = program.find(procedure);
    List<String> shared =
        Stream.concat(job.shared.names(true).stream(), server.dataSettings().sharedPaths().stream())
            .toList();
    List<Tree> files =
        first == null ? List.of() : SubmittedFiles.of(first, source.arguments, shared);
    if (!files.isEmpty()) {
      var _ =
          Shelving.of(server)
              .put(Shelved.Role.INPUT, id, program.name(), files, content -> content);
    }
    server.submit(job.upload(id, program, entry, server), null);
    if (server instanceof LocalServer) {
      Terminal.note(
          "No server is running on this home. The job will wait for 'behest server' and a client.");
    }
    if (json) {
      Json.print(Json.withId(id));
    } else {
      Terminal.answer(id.toString());
    }
    return 0;
  }
}
