package dev.behest.admin.data;

import dev.behest.protocol.Copies;
import dev.behest.protocol.JobId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code behest data remove}. */
@Command(
    name = "remove",
    description = "Delete what was put, and the clients' cached copies of it.")
final class RemoveCommand extends DataCommand.Part {
  @Parameters(
      paramLabel = "DATA",
      description = "A data id, its first few digits, or the name of what was put.")
  private String name;

  @Override
  void run(Server server) throws IOException {
    List<Holding> found = Holding.find(server, name);
    List<Holding> free = new ArrayList<>();
    for (Holding it : found) {
      JobId job = it.job();
      if (job == null || server.status(job) == null) {
        free.add(it);
      }
    }
    if (free.isEmpty()) {
      throw new RefusedException(
          "That belongs to job %s, and goes when that is purged."
              .formatted(found.getFirst().job()));
    }
    for (Holding it : free) {
      if (it.item() != null) {
        server.unshelve(it.item().place().space());
      }
      for (Copies part : it.parts()) {
        for (String client : part.job() == null ? part.clients() : List.<String>of()) {
          server.evict(client, part.value().id());
        }
      }
    }
    print(free);
  }
}
