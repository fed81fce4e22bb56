package dev.behest.admin.inspect;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.Directories;
import dev.behest.server.LocalServer;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code behest purge}. */
@Command(
    name = "purge",
    description = {
      "Delete jobs that have ended, with their results and logs.",
      "One that was cancelled or has failed can then no longer be resumed."
    })
public final class PurgeCommand extends Inspection {
  @Parameters(
      paramLabel = "JOB",
      arity = "0..1",
      description = "A job id, or its first few digits (default: all that have ended).")
  private @Nullable String job;

  @Option(names = "--cache", description = "Delete this home's cached results instead.")
  private boolean cache;

  PurgeCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    Home home = Home.current();
    if (cache) {
      Directories.delete(home.cache().root());
      Terminal.note("The cache in " + home.root() + " is empty.");
      return 0;
    }
    List<JobId> ended = new ArrayList<>();
    for (Records.Job found :
        job == null
            ? stores.askAll(Records::jobs)
            : List.of(stores.askAbout(job, Inspection::status).job())) {
      if (found.state().hasEnded()) {
        ended.add(found.id());
      } else if (job != null) {
        throw new RefusedException("Job " + found.id() + " has not ended. Cancel it first.");
      }
    }
    List<JobId> inIdleServer = new ArrayList<>();
    for (JobId id : ended) {
      if (!stores.askAbout(id.toString(), PurgeCommand::askOwner)
          && !deleteRun(home.newRunStore(id))) {
        inIdleServer.add(id);
      }
    }
    if (!inIdleServer.isEmpty()) {
      try (LocalServer idle =
          new LocalServer(home.serverStore(), StoreKind.H2, home.code(), home.cache())) {
        for (JobId id : inIdleServer) {
          idle.cancel(id);
          idle.purge(id);
        }
        idle.awaitChores();
      }
    }
    if (json) {
      Json.print(Json.array(ended, Json::withId));
    } else {
      Terminal.answer("Purged %d job%s.".formatted(ended.size(), ended.size() == 1 ? "" : "s"));
    }
    return 0;
  }

  private static boolean askOwner(Records store, JobId id) throws IOException {
    if (store instanceof Server server) {
      server.purge(id);
    }
    return store instanceof Server;
  }

  private static boolean deleteRun(StoreDirectory run) throws IOException {
    if (!Files.isDirectory(run.path())) {
      return false;
    }
    try (Closeable _ = run.claim()) {
      Directories.delete(run.path());
    }
    return true;
  }
}
