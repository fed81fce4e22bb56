package dev.behest.admin.data;

import com.google.gson.JsonObject;
import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Table;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.Server;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest data}. */
@Command(
    name = "data",
    description =
        "List, add, fetch and replicate the files and large values of a server and its clients.",
    synopsisSubcommandLabel = "COMMAND",
    subcommands = {
      ListCommand.class,
      PutCommand.class,
      GetCommand.class,
      ReplicateCommand.class,
      RemoveCommand.class
    })
public final class DataCommand {
  /** What the subcommands have in common. */
  abstract static class Part implements Callable<Integer> {
    @Mixin ServerOptions options;

    @Option(names = "--json", description = "Print JSON, for programs.")
    boolean json;

    abstract void run(Server server) throws IOException;

    @Override
    public final Integer call() throws IOException {
      return new Stores(options)
          .withServer(
              server -> {
                run(server);
                return 0;
              });
    }

    void print(List<Holding> holdings) {
      if (json) {
        Json.print(Json.array(holdings, Part::toJson));
        return;
      }
      Table table = new Table("DATA", "BYTES", "NAME", "JOB", "STORE", "CLIENTS");
      for (Holding it : holdings) {
        table.row(
            it.id().hex().substring(0, 16),
            it.size(),
            it.item() == null ? null : it.item().name(),
            it.job(),
            it.store(),
            it.clients().isEmpty() ? null : String.join(", ", it.clients()));
      }
      Terminal.answer(table.toString());
    }

    static JsonObject toJson(Holding it) {
      JsonObject object = Json.withId(it.id());
      object.addProperty("bytes", it.size());
      object.addProperty("name", it.item() == null ? null : it.item().name());
      object.addProperty("job", Objects.toString(it.job(), null));
      object.addProperty("store", it.store());
      object.add("clients", Json.strings(it.clients()));
      return object;
    }
  }

  DataCommand() {}
}
