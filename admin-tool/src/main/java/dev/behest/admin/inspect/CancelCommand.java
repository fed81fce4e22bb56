package dev.behest.admin.inspect;

import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code behest cancel}. */
@Command(name = "cancel", description = "Stop a job and all its orders.")
public final class CancelCommand extends Inspection.OfJob {
  CancelCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    Records.Job after = stores.askAbout(job, CancelCommand::cancel);
    if (json) {
      Json.print(Json.job(after));
    } else {
      Terminal.answer(
          after.state() == JobState.CANCELLED
              ? "Job " + after.id() + " is cancelled."
              : "Job " + after.id() + " had already " + Words.of(after.state()) + ".");
    }
    return 0;
  }

  private static Records.Job cancel(Records store, JobId id) throws IOException {
    if (store instanceof Server server) {
      server.cancel(id);
    }
    Records.Job after = status(store, id).job();
    if (!after.state().hasEnded()) {
      throw new RefusedException(
          "Job "
              + id
              + " is queued for a server that is not running. Start 'behest server', then cancel it.");
    }
    return after;
  }
}
