package dev.behest.admin.inspect;

import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** {@code behest clients}. */
@Command(
    name = "clients",
    description = "List the clients that have joined, and how busy they are.")
public final class ClientsCommand extends Inspection {
  ClientsCommand() {}

  @Override
  int run(Stores stores) throws IOException {
    // A run with no slots is connected too, but it is not there to take orders.
    List<Server.Client> clients =
        stores.askOwners(store -> ((Server) store).clients()).stream()
            .filter(client -> client.slots() > 0)
            .toList();
    if (json) {
      Json.print(Json.array(clients, Json::client));
      return 0;
    }
    Table table =
        new Table(
            "CLIENT",
            "ADDRESS",
            "PID",
            "BUSY SLOTS",
            "ORDERS RUN",
            "JOINED",
            "SERVES",
            "SITE",
            "LABELS",
            "DEVICES");
    for (Server.Client client : clients) {
      table.row(
          client.name(),
          client.address(),
          client.pid(),
          client.busySlots() + " of " + client.slots(),
          client.ran(),
          Words.time(client.joined()),
          client.onlyJob() == null ? "any job" : client.onlyJob(),
          client.traits().site(),
          client.traits().labels().isEmpty() ? null : String.join(",", client.traits().labels()),
          client.devices().isEmpty()
              ? null
              : client.devices().stream()
                  .map(device -> device.name() + (device.isCpu() ? " (CPU)" : ""))
                  .collect(Collectors.joining(", ")));
    }
    Terminal.answer(table.toString());
    return 0;
  }
}
