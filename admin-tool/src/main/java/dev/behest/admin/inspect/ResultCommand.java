package dev.behest.admin.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code behest result}. */
@Command(
    name = "result",
    description = {
      "Wait for a job to end, and print its result.",
      "That is what its entry procedure returned, or else its standard output. The exit code is the job's."
    })
public final class ResultCommand extends Inspection.OfJob {
  private static final Duration POLL = Duration.ofMillis(200);

  @Option(names = "--no-wait", description = "Fail if the job has not ended.")
  private boolean noWait;

  @Option(
      names = "--output",
      paramLabel = "DIR",
      description = "Download the files that its entry procedure wrote or returned into DIR.")
  private @Nullable Path directory;

  private List<Path> files = List.of();
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  private final ConsoleReader console = new ConsoleReader(this::take);

  ResultCommand() {}

  @Override
  int run(Stores stores) throws IOException, InterruptedException {
    while (true) {
      Records.Job found = stores.askAbout(job, this::poll);
      Ending ending = found.ending();
      if (ending != null) {
        Path into = directory;
        if (into != null && ending.state() == JobState.FINISHED) {
          files = stores.withServer(server -> OutputFiles.download(server, found.id(), into));
          Terminal.note(
              files.isEmpty()
                  ? "The job has left no files."
                  : "Downloaded "
                      + files.stream().map(Path::toString).collect(Collectors.joining(", ")));
        }
        print(found, ending);
        return ending.exitCode();
      }
      Thread.sleep(POLL);
    }
  }

  private Records.Job poll(Records store, JobId id) throws IOException {
    Records.Status status = status(store, id);
    Ending ending = status.job().ending();
    if (ending == null && (noWait || !(store instanceof Server))) {
      throw new RefusedException(
          "Job %s is still %s.%s"
              .formatted(
                  id,
                  Words.of(status.job().state()),
                  store instanceof Server
                      ? ""
                      : " It needs 'behest server', which is not running."));
    } else if (ending == null) {
      Terminal.showProgress(Words.progress(status));
    } else if (ending.result() == null) {
      console.read(store, id, status.job().outputAfter());
    }
    return status.job();
  }

  private void take(Printed printed) {
    if (!printed.error() && json) {
      output.writeBytes(printed.bytes());
    } else if (!printed.error()) {
      Terminal.show(printed);
    }
  }

  private void print(Records.Job ended, Ending ending) {
    Terminal.eraseProgress();
    if (json) {
      JsonObject object = Json.job(ended);
      object.addProperty(
          "result", ending.result() != null ? ending.result() : output.toString(UTF_8));
      object.add("files", Json.strings(files.stream().map(Path::toString).toList()));
      Json.print(object);
    } else if (ending.result() != null) {
      Terminal.answer(ending.result());
    } else if (ending.state() == JobState.CANCELLED) {
      Terminal.note("Job " + ended.id() + " was cancelled.");
    } else if (ending.state() == JobState.FAILED) {
      String why =
          ending.failure() != null
              ? ending.failure()
              : "It exited with code " + ending.exitCode() + ".";
      Terminal.note("Job " + ended.id() + " failed. " + why);
    }
  }
}
