package dev.behest.admin.inspect;

import com.google.gson.JsonObject;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.Ending;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.Records;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.Objects;
import picocli.CommandLine.Command;

/** {@code behest status}. */
@Command(
    name = "status",
    description = "Show a job's state, and how many orders each client has run.")
public final class StatusCommand extends Inspection.OfJob {
  StatusCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    Records.Status status = stores.askAbout(job, Inspection::status);
    String obstacle =
        status.job().state().hasEnded()
            ? ""
            : stores.askAbout(
                job,
                (store, id) ->
                    store instanceof Server server
                        ? Objects.toString(server.obstacle(id), "")
                        : "a server. Start one with 'behest server'");
    if (json) {
      JsonObject object = Json.job(status.job());
      object.add("counts", Json.array(status.counts(), Json::count));
      object.addProperty("waitingFor", obstacle.isEmpty() ? null : obstacle);
      Json.print(object);
    } else {
      print(status, obstacle);
    }
    return 0;
  }

  private static void print(Records.Status status, String obstacle) {
    Records.Job job = status.job();
    Ending ending = job.ending();
    Table facts =
        new Table()
            .row("job", job.id())
            .row("program", Words.commandLine(job))
            .row("state", job.state())
            .row("submitted", Words.time(job.submitted()))
            .row("time", Words.span(job))
            .row("orders run", Words.orders(job));
    if (!obstacle.isEmpty()) {
      facts.row("waiting for", obstacle);
    }
    if (ending != null) {
      facts.row("exit code", ending.exitCode());
      if (ending.failure() != null) {
        facts.row("failure", ending.failure().lines().findFirst().orElse(""));
      }
    }
    Terminal.answer(facts.toString());
    if (!status.counts().isEmpty()) {
      Table counts = new Table("PROCEDURE", "CLIENT", "MADE", "RUN");
      for (Records.Count count : status.counts()) {
        counts.row(
            OrderHeader.nameOf(count.procedure()), count.client(), count.made(), count.ran());
      }
      Terminal.answer(System.lineSeparator() + counts);
    }
  }
}
