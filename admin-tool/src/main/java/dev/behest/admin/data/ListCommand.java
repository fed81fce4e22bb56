package dev.behest.admin.data;

import dev.behest.protocol.Server;
import java.io.IOException;
import picocli.CommandLine.Command;

/** {@code behest data list}. */
@Command(name = "list", description = "List what is stored, and which clients have copies.")
final class ListCommand extends DataCommand.Part {
  @Override
  void run(Server server) throws IOException {
    print(Holding.all(server));
  }
}
