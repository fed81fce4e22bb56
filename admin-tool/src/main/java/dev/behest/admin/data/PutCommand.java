package dev.behest.admin.data;

import dev.behest.admin.view.Json;
import dev.behest.admin.view.Terminal;
import dev.behest.client.files.Shelving;
import dev.behest.client.files.Snapshots;
import dev.behest.client.files.Tree;
import dev.behest.protocol.DataId;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code behest data put}. */
@Command(
    name = "put",
    description =
        "Store files or directories until they are removed, and print their ids. A job that passes the same content finds it there.")
final class PutCommand extends DataCommand.Part {
  @Parameters(paramLabel = "PATH", arity = "1..*", description = "A file or a directory.")
  private List<Path> paths = new ArrayList<>();

  @Override
  void run(Server server) throws IOException {
    for (Path path : paths) {
      if (!Files.exists(path)) {
        throw new RefusedException("There is no file " + path + ".");
      }
    }
    List<Holding> put = new ArrayList<>();
    for (Path path : paths) {
      List<Tree> trees = List.of(Snapshots.of(path, Tree.Use.READ));
      String name = Objects.toString(path.toAbsolutePath().normalize().getFileName(), "root");
      DataId id = Holding.idOf(trees);
      if (server.shelf(null).stream()
          .noneMatch(
              it ->
                  it.role() == Shelved.Role.PUT
                      && it.isWhole()
                      && it.name().equals(name)
                      && Holding.idOf(it).equals(id))) {
        var _ = Shelving.of(server).put(Shelved.Role.PUT, null, name, trees, content -> content);
      }
      put.add(Holding.find(server, id.hex()).getLast());
    }
    if (json) {
      Json.print(
          put.size() == 1 ? toJson(put.getFirst()) : Json.array(put, DataCommand.Part::toJson));
    } else {
      put.forEach(it -> Terminal.answer(it.id().hex()));
    }
  }
}
