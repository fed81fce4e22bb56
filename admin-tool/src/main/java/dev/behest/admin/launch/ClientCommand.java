package dev.behest.admin.launch;

import dev.behest.admin.home.Home;
import dev.behest.admin.home.ServerOptions;
import dev.behest.admin.home.Stores;
import dev.behest.admin.view.Terminal;
import dev.behest.admin.view.Words;
import dev.behest.client.Machine;
import dev.behest.client.process.Supervisor;
import dev.behest.client.process.Worker;
import dev.behest.client.process.WorkerOptions;
import dev.behest.hook.TemporaryDirectories;
import dev.behest.protocol.JobId;
import dev.behest.protocol.link.Address;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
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
      description =
          "Orders to run at once (default: one for each core, or each that Slurm has given it).")
  private int slots = ProcessOptions.CORES;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      description =
          "All that it may use, such as 8G. Its heap follows (default: what Slurm has given it, if anything).")
  private @Nullable Memory memory;

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "What its name starts with (default: ${DEFAULT-VALUE}).")
  private String name = "client";

  @Option(
      names = "--temporary",
      description =
          "Keep its files in a directory of $TMPDIR that goes with it, and not in the home.")
  private boolean isTemporary;

  // These two are for the commands that start clients on other machines.

  @Option(names = "--job", hidden = true)
  private @Nullable String onlyJob;

  @Option(names = "--until-input-ends", hidden = true)
  private boolean followsInput;

  @Mixin private MachineOptions machine;
  @Mixin private SharedPaths shared;
  @Mixin private ProcessOptions process;

  ClientCommand() {}

  @Override
  public Integer call() throws IOException {
    ProcessOptions.checkCount("--slots", slots, 1);
    Address address =
        server.address() != null ? server.address() : new Stores(server).requireHomeServer();
    Machine described = machine.machine(shared.paths(true));
    Home home = isTemporary ? temporaryHome() : Home.current();
    WorkerOptions worker =
        ProcessOptions.worker(
            Words.printable(name),
            home,
            address,
            server.keyFile(),
            slots,
            onlyJob == null ? null : JobId.parse(onlyJob),
            described);
    Supervisor supervisor = new Supervisor(worker, workerOptions(), Terminal::note);
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  supervisor.stop().join();
                  if (isTemporary) {
                    TemporaryDirectories.delete(home.root());
                  }
                }));
    if (followsInput) {
      Thread.ofPlatform().name("behest-input").daemon().start(() -> followInput(supervisor));
    }
    return supervisor.run() ? 0 : 1;
  }

  private static Home temporaryHome() throws IOException {
    String chosen = System.getenv().getOrDefault("TMPDIR", "");
    Path parent =
        Path.of(new File(chosen).isDirectory() ? chosen : System.getProperty("java.io.tmpdir"));
    return new Home(Files.createTempDirectory(parent.toAbsolutePath(), "behest"));
  }

  /** The user's own come last, and so win. */
  private List<String> workerOptions() {
    List<String> options = new ArrayList<>();
    Memory limit = memory != null ? memory : Allocation.CURRENT.memory(ProcessOptions.CORES);
    if (limit != null
        && process.given().stream().noneMatch(it -> it.matches("-Xms.*|-XX:MaxRAM.*"))) {
      options.add(limit.heapOption());
    }
    if (ProcessOptions.CORES != Runtime.getRuntime().availableProcessors()) {
      options.add("-XX:ActiveProcessorCount=" + ProcessOptions.CORES);
    }
    options.addAll(process.forWorkers());
    return options;
  }

  private static void followInput(Supervisor supervisor) {
    Worker.awaitEnd(System.in);
    var _ = supervisor.stop();
  }
}
