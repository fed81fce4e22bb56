package dev.behest.admin.data;

import dev.behest.protocol.Copies;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code behest data replicate}. */
@Command(
    name = "replicate",
    sortOptions = false,
    description =
        "Have clients fetch a copy, also while a job is using it, and wait until they have. Orders then tend to go to those.")
final class ReplicateCommand extends DataCommand.Part {
  private static final Duration POLL = Duration.ofMillis(100);

  /** It waits for this long, and a second more for each of these bytes. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private static final long SLOWEST_BYTES_A_SECOND = 100_000;

  @Parameters(
      paramLabel = "DATA",
      description = "A data id, its first few digits, or the name of what was put.")
  private String name;

  @Option(
      names = "--to",
      paramLabel = "CLIENT",
      split = ",",
      description = "Only to these clients (default: all).")
  private List<String> named = new ArrayList<>();

  @Option(names = "--site", paramLabel = "NAME", description = "Only to the clients of this site.")
  private @Nullable String site;

  @Option(names = "--copies", paramLabel = "N", description = "Only until N of them have it.")
  private int copies = Integer.MAX_VALUE;

  @Option(names = "--move", description = "Then drop the copies that other clients have cached.")
  private boolean moves;

  @Override
  void run(Server server) throws IOException {
    Holding found = Holding.find(server, name).getLast();
    List<String> targets = targets(server, found);
    // One after the other, so that each can fetch from a neighbour.
    for (String client : targets) {
      for (Copies part : found.parts()) {
        server.replicate(client, part.job(), part.value());
      }
      await(server, found, client);
    }
    for (Copies part : moves ? found.parts() : List.<Copies>of()) {
      for (String client : part.clients()) {
        if (!targets.contains(client)) {
          server.evict(client, part.value().id());
        }
      }
    }
    LockSupport.parkNanos(moves ? POLL.toNanos() : 0);
    print(List.of(Holding.find(server, found.id().hex()).getLast()));
  }

  private List<String> targets(Server server, Holding found) throws IOException {
    List<Server.Client> clients =
        server.clients().stream().filter(client -> client.slots() > 0).toList();
    for (String wanted : named) {
      if (clients.stream().noneMatch(client -> client.name().equals(wanted))) {
        throw new RefusedException(
            "There is no client '%s'. 'behest clients' lists them.".formatted(wanted));
      }
    }
    if (copies < 1) {
      throw new RefusedException("--copies must be 1 or more, not " + copies + ".");
    }
    List<String> having = found.clients();
    List<String> targets =
        clients.stream()
            .filter(
                client ->
                    (named.isEmpty() || named.contains(client.name()))
                        && (site == null || site.equals(client.traits().site())))
            .map(Server.Client::name)
            .sorted(Comparator.comparing(client -> !having.contains(client)))
            .limit(copies)
            .toList();
    if (targets.isEmpty()) {
      throw new RefusedException(
          site == null
              ? "No client has joined."
              : "No such client has joined at site '" + site + "'.");
    }
    return targets;
  }

  private static void await(Server server, Holding found, String client) throws IOException {
    long deadline =
        System.nanoTime() + PATIENCE.plusSeconds(found.size() / SLOWEST_BYTES_A_SECOND).toNanos();
    while (!found.parts().isEmpty()
        && !Holding.find(server, found.id().hex()).getLast().clients().contains(client)) {
      if (server.clients().stream().noneMatch(other -> other.name().equals(client))
          || System.nanoTime() - deadline > 0) {
        throw new RefusedException(
            client + " has left, or cannot get a copy. Its own output says why.");
      }
      LockSupport.parkNanos(POLL.toNanos());
    }
  }
}
