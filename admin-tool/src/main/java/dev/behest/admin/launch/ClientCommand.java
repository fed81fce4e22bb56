package dev.behest.admin.launch;

import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Terminal;
import dev.behest.client.process.Supervisor;
import dev.behest.client.process.WorkerOptions;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest client}. */
@Command(
    name = "client",
    sortOptions = false,
    description = {
      "Join a server and run its orders, until stopped.",
      "Ctrl-C or SIGTERM hands its orders back. Without --server it joins this home's server."
    })
public final class ClientCommand implements Callable<Integer> {
  @Mixin private ServerOptions server;

  @Option(
      names = "--slots",
      paramLabel = "N",
      description = "Orders to run at once (default: one for each core).")
  private int slots = ProcessOptions.CORES;

  @Mixin private MachineOptions machine;
  @Mixin private SharedPaths shared;
  @Mixin private ProcessOptions process;

  ClientCommand() {}

  @Override
  public Integer call() throws IOException {
    ProcessOptions.checkCount("--slots", slots, 1);
    Address address = server.address() != null ? server.address() : new Stores(server).homeServer();
    if (address == null) {
      throw new RefusedException(
          "No server is running on this home. Start 'behest server', or name one with --server.");
    }
    WorkerOptions worker =
        ProcessOptions.worker(
            address, server.keyFile(), slots, null, machine.machine(shared.paths(true)));
    Supervisor supervisor = new Supervisor(worker, process.forWorkers(), Terminal::note);
    Runtime.getRuntime().addShutdownHook(new Thread(() -> supervisor.stop().join()));
    return supervisor.run() ? 0 : 1;
  }
}
