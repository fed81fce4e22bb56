package dev.behest.admin.launch;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.dashboard.Dashboard;
import dev.behest.admin.dashboard.Scene;
import dev.behest.admin.home.Home;
import dev.behest.admin.plan.PlanFile;
import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.view.Terminal;
import dev.behest.client.Client;
import dev.behest.client.Link;
import dev.behest.client.Machine;
import dev.behest.client.devices.Devices;
import dev.behest.client.orders.JobConsole;
import dev.behest.client.orders.Script;
import dev.behest.client.transfer.Peering;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Needs;
import dev.behest.protocol.Printed;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.server.store.StoreKind;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One {@code run}: a job whose {@code main} runs in this process, and that ends with it. */
final class AttachedRun implements Client.Owner {
  interface Source {
    Program read(ProgramReader reader) throws IOException;
  }

  // These stand for the class of a job whose main is a script.
  static final String SWEEP = "sweep";
  static final String LIBRARY = "library";

  private static final int DRIVER_SECONDS = 3;

  private final RunOptions options;
  private final Consumer<Printed> console;
  private final Home home = Home.current();
  private final JobId id;
  private final RunClients clients;
  private final Devices devices;
  private final CompletableFuture<Server> server = new CompletableFuture<>();
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();
  private final IdleSlots idle = new IdleSlots();
  private volatile @Nullable EmbeddedServer embedded;
  private volatile @Nullable Peering peering;
  private volatile @Nullable Client client;
  private volatile boolean submitted;
  private volatile boolean isUnderWay;
  private volatile boolean isLost;
  private @Nullable Script script;
  private @Nullable String scriptName;
  private @Nullable PlanFile plan;

  AttachedRun(RunOptions options) throws IOException {
    this(options, Terminal::show);
  }

  AttachedRun(RunOptions options, Consumer<Printed> console) throws IOException {
    this.console = console;
    this.options = options;
    this.id =
        options.resume == null ? JobId.random() : Resuming.find(options.resume, options.job.server);
    this.clients = new RunClients(id);
    this.devices = new Devices(home.nativeLibraries(), Terminal::note);
  }

  int run(Source source, String name, Script main, List<String> arguments) throws IOException {
    script = main;
    scriptName = name;
    return run(source, arguments);
  }

  /**
   * Returns the program's exit code. Exiting then cleans up, as it does after Ctrl-C.
   *
   * @param source null to resume a job as it was
   */
  int run(@Nullable Source source, List<String> arguments) throws IOException {
    int slots = options.ownSlots();
    plan = options.plan == null ? null : PlanFile.read(options.plan);
    ProgramReader reader = new ProgramReader(home.code());
    Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp));
    // Opening a store takes about as long as compiling does, so the two overlap.
    Thread.ofPlatform().name("behest-start").daemon().start(this::reachServer);
    Program program = source == null ? null : source.read(reader);
    JobSpec.Entry entry =
        program == null
            ? null
            : scriptName != null
                ? new JobSpec.Entry(scriptName, null, arguments, 1, Needs.NONE)
                : program.mainEntry(arguments);
    Machine machine = options.machine.machine(List.of());
    if (program != null && options.job.server.address() == null && !options.allocation) {
      program.requireMet(machine.traits(0));
      program.requireDevice(options.job.device, devices);
    }
    Server to = awaitServer();
    JobSpec job =
        program == null || entry == null
            ? Resuming.asItWas(id, to)
            : options.job.upload(id, program, entry, to);

    Map<DataId, Path> localCode = new HashMap<>();
    for (int i = 0; program != null && i < job.code().size(); i++) {
      localCode.put(job.code().get(i), program.jars().get(i));
    }
    JobConsole.install(System.out.charset());
    Client joined =
        Client.join(
            to,
            new Client.Options(
                Client.newName("run"), slots, id, true, home.code(), localCode, peering, machine),
            devices,
            this);
    client = joined;
    submitted = true;
    if (embedded == null) {
      Terminal.note("Running as job " + id + ".");
    }
    if (options.dashboard) {
      Dashboard dashboard = new Dashboard(Scene.of(to), 0, Dashboard.newToken());
      Terminal.note("The dashboard is at " + dashboard.link() + "#" + id);
    }
    joined.start(
        session -> {
          if (options.resume == null) {
            to.submit(job, session);
          } else {
            Resuming.resume(job, session, to);
          }
        });
    isUnderWay = true;
    Thread.ofPlatform().name("behest-progress").daemon().start(() -> attend(to));

    Ending end = ending.join();
    Terminal.endProgress();
    if (end.state() == JobState.FINISHED && script == null) {
      idle.verdict().ifPresent(Terminal::note);
    }
    if (end.state() == JobState.CANCELLED) {
      Terminal.note("Job " + id + " was cancelled.");
    }
    return end.exitCode();
  }

  private void reachServer() {
    try {
      Address address = options.job.server.address();
      Server reached;
      Path keyFile = home.keyFile();
      if (address != null) {
        Address named = address;
        reached = Link.to(() -> options.job.server.connect(named));
        keyFile = options.job.server.keyFile();
      } else {
        EmbeddedServer own =
            new EmbeddedServer(home, id, options.resume != null ? StoreKind.H2 : options.store);
        embedded = own;
        reached = own.server();
        if (options.allocation) {
          address = Allocation.onThisHost(own.listen(new InetSocketAddress(0).getAddress()).port());
        } else if (options.clients() > 0) {
          address = own.listen(InetAddress.getLoopbackAddress());
        }
      }
      if (address != null) {
        Path key = keyFile;
        peering = new Peering(address, () -> ClusterKey.read(key));
        clients.start(options, address, keyFile);
      }
      server.complete(reached);
    } catch (IOException e) {
      server.completeExceptionally(new UncheckedIOException(e));
    } catch (RuntimeException | Error e) {
      server.completeExceptionally(e);
    }
  }

  private Server awaitServer() {
    try {
      return server.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** Once a run has lasted a moment, other commands can reach it and its progress shows. */
  private void attend(Server to) {
    LockSupport.parkNanos(Progress.PERIOD.toNanos());
    EmbeddedServer own = embedded;
    try {
      if (own != null && !ending.isDone()) {
        own.listen(InetAddress.getLoopbackAddress());
      }
    } catch (IOException | RefusedException e) {
      if (!ending.isDone()) {
        Terminal.note("Other commands cannot see this run until it ends: " + e.getMessage());
      }
    }
    if (own == null || options.allocation || Terminal.SHOWS_PROGRESS) {
      new Progress(to, id, ending).run();
    }
  }

  private void cleanUp() {
    // A store that is still opening must be open before it can be closed.
    server.handle((_, _) -> true).join();
    boolean isInterrupted = ending.complete(Ending.cancelled()) || isLost;
    Terminal.endProgress();
    if (isInterrupted && isUnderWay) {
      Resuming.advise(id, scriptName, options);
    }
    Client joined = client;
    if (joined != null) {
      // Leaving cancels the job if it is still running.
      joined.leave();
    }
    clients.stop();
    // Exiting in the middle of a driver's build can crash the process.
    CompletableFuture.runAsync(devices::close, Thread.ofPlatform().daemon()::start)
        .exceptionally(_ -> null)
        .completeOnTimeout(null, DRIVER_SECONDS, TimeUnit.SECONDS)
        .join();
    EmbeddedServer own = embedded;
    if (own != null) {
      own.close(submitted || options.resume != null);
    }
  }

  @Override
  public void beforeMain() {
    Server to = server.join();
    try {
      clients.awaitReady(to);
      if (plan != null) {
        to.follow(id, plan.itineraryFor(id));
      }
    } catch (RemoteException e) {
      throw new RefusedException("The server no longer answers: " + e.getMessage());
    }
    // Only from here on are idle slots the program's doing.
    Client joined = requireNonNull(client);
    Thread.ofPlatform()
        .name("behest-idle")
        .daemon()
        .start(() -> idle.watch(to, joined, devices, id, ending));
  }

  @Override
  public void show(Printed printed) {
    console.accept(printed);
  }

  @Override
  public @Nullable Script script() {
    return script;
  }

  @Override
  public void note(String message) {
    Terminal.note(message);
  }

  @Override
  public void ended(JobId job, Ending how) {
    ending.complete(how);
  }

  @Override
  public void lost(String reason) {
    if (!ending.isDone()) {
      isLost = true;
      Terminal.note("Job " + id + " has failed. " + reason);
      ending.complete(Ending.failed(reason));
    }
  }
}
