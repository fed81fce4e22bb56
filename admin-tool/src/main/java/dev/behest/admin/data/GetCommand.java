package dev.behest.admin.data;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import com.google.gson.JsonObject;
import dev.behest.admin.home.Home;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.client.Calls;
import dev.behest.client.files.Content;
import dev.behest.client.files.Landing;
import dev.behest.client.files.Shelving;
import dev.behest.client.files.Tree;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.transfer.Download;
import dev.behest.client.transfer.Peering;
import dev.behest.client.transfer.WorkArea;
import dev.behest.protocol.Copies;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code behest data get}. */
@Command(
    name = "get",
    description = "Fetch a file, a directory or an encoded value, from wherever it is.")
final class GetCommand extends DataCommand.Part {
  @Parameters(
      index = "0",
      paramLabel = "DATA",
      description = "A data id, its first few digits, or the name of what was put.")
  private String name;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "PATH",
      description = "Where to put it (default: here, under its name).")
  private Path path = Path.of("");

  @Override
  void run(Server server) throws IOException {
    Holding found = Holding.find(server, name).getLast();
    Shelved item = found.item();
    List<Tree> trees = item == null ? List.of() : Shelving.treesOf(item);
    String own =
        item != null && item.role() == Shelved.Role.PUT
            ? String.valueOf(Path.of(item.name()).getFileName())
            : found.id().hex();
    Path target = Files.isDirectory(path) ? path.resolve(own) : path;
    if (Files.exists(target, NOFOLLOW_LINKS)) {
      throw new RefusedException(target + " exists already. Remove it, or name another path.");
    } else if (item == null) {
      fromClients(server, found.parts().getFirst(), target);
    } else if (!item.isWhole() || trees.size() != 1) {
      throw new RefusedException(
          item.isWhole()
              ? "Those are several files of a job. 'behest result --output' fetches its outputs."
              : "That has not been stored whole.");
    } else {
      Landing.write(trees.getFirst(), target, Shelving.of(server).copierFrom(item.place()));
    }
    if (json) {
      JsonObject object = toJson(found);
      object.addProperty("path", target.toString());
      Json.print(object);
    } else {
      Terminal.answer(target.toString());
    }
  }

  private void fromClients(Server server, Copies value, Path target) throws IOException {
    Address address =
        options.address() != null
            ? options.address()
            : requireNonNull(new Stores(options).homeServer());
    Peering peering = new Peering(address, () -> ClusterKey.read(options.keyFile()));
    Carrier carrier =
        new Carrier(
            "command",
            server,
            Calls.withoutRepeats(),
            peering,
            new WorkArea(Home.current().files()),
            _ -> {});
    try {
      Download.Reader reader = carrier.reader(value.job(), value.value());
      Landing.write(
          Tree.ofOne(new Content(value.value())),
          target,
          (_, file, _) -> {
            if (!Download.toFile(value.value(), reader, file)) {
              throw new RefusedException(
                  "No client that has " + value.value().id() + " can be reached.");
            }
          });
    } finally {
      carrier.close();
    }
  }
}
