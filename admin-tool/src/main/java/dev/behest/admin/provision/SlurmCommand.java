package dev.behest.admin.provision;

import static java.util.Objects.requireNonNullElse;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.launch.Allocation;
import dev.behest.admin.launch.ClientOptions;
import dev.behest.admin.launch.ProcessOptions;
import dev.behest.admin.view.Terminal;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code behest cluster slurm}. */
@Command(
    name = "slurm",
    sortOptions = false,
    abbreviateSynopsis = true,
    description = {
      "Keep clients running as Slurm jobs, and cancel them on exit.",
      "The nodes must see this installation, a JDK 25 and the key file. Without --server they join this home's server."
    })
public final class SlurmCommand implements Callable<Integer> {
  @Mixin private ServerOptions server;
  @Mixin private ClientShape shape;

  @Option(
      names = "--max",
      paramLabel = "N",
      description = "Grow from --clients, or from none, to N while orders wait, and shrink again.")
  private @Nullable Integer most;

  @Option(
      names = "--idle",
      paramLabel = "SECONDS",
      description = "With --max, how long a client may stand idle (default: ${DEFAULT-VALUE}).")
  private int idleSeconds = 60;

  @Mixin private BatchScript script;

  @Option(names = "--print", description = "Show the batch script, and submit nothing.")
  private boolean print;

  @Mixin private ClientOptions client;

  SlurmCommand() {}

  @Override
  public Integer call() throws IOException, InterruptedException {
    int least = most == null ? shape.clients(1, 1) : shape.clients(0, 0);
    Sizing sizing =
        new Sizing(
            least,
            most == null ? least : ProcessOptions.checkCount("--max", most, Math.max(1, least)),
            requireNonNullElse(shape.cpus(), 1),
            Duration.ofSeconds(ProcessOptions.checkCount("--idle", idleSeconds, 1)));
    Path logs = Home.current().logs();
    if (print) {
      Terminal.answer(text(addressToPrint(), logs).stripTrailing());
      return 0;
    }
    Target target = Target.of(server);
    Slurm slurm = new Slurm(text(target.address(), logs), logs);
    Runtime.getRuntime().addShutdownHook(new Thread(slurm::cancelAll));
    new SlurmPool(slurm, target.server(), sizing).keep();
    return 1;
  }

  private Address addressToPrint() throws IOException {
    if (server.address() != null) {
      return server.address();
    }
    Address local = new Stores(server).homeServer();
    return local != null && !local.isLoopback()
        ? local
        : Allocation.onThisHost(local == null ? Server.DEFAULT_PORT : local.port());
  }

  private String text(Address address, Path logs) throws IOException {
    List<String> arguments = client.arguments(address);
    arguments.addAll(List.of("--key=" + server.keyFile().toAbsolutePath(), "--temporary"));
    return script.text(shape, arguments, logs);
  }
}
