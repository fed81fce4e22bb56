package dev.behest.admin.inspect;

import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.Records;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import picocli.CommandLine.Command;

/** {@code behest jobs}. */
@Command(name = "jobs", description = "List the jobs, oldest first.")
public final class JobsCommand extends Inspection {
  JobsCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    List<Records.Job> jobs =
        stores.askAll(Records::jobs).stream()
            .sorted(Comparator.comparingLong(Records.Job::submitted))
            .toList();
    if (json) {
      Json.print(Json.array(jobs, Json::job));
      return 0;
    }
    Table table = new Table("JOB", "STATE", "SUBMITTED", "TIME", "ORDERS RUN", "PROGRAM");
    for (Records.Job job : jobs) {
      table.row(
          job.id(),
          job.state(),
          Words.time(job.submitted()),
          Words.span(job),
          Words.orders(job),
          Words.commandLine(job));
    }
    Terminal.answer(table.toString());
    return 0;
  }
}
