package dev.behest.admin.launch;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.home.Home;
import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.admin.view.Terminal;
import dev.behest.client.Client;
import dev.behest.client.devices.Devices;
import dev.behest.client.orders.JobConsole;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Printed;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One {@code run}: a job whose {@code main} runs in this process, and that ends with it. */
final class AttachedRun implements Client.Owner {
  interface Source {
    Program read(ProgramReader reader) throws IOException;
  }

  private final RunOptions options;
  private final Home home = Home.current();
  private final JobId id = JobId.random();
  private final LocalClients localClients = new LocalClients(id);
  private final CompletableFuture<Server> server = new CompletableFuture<>();
  private final CompletableFuture<Ending> ending = new CompletableFuture<>();
  private final IdleSlots idle = new IdleSlots();
  private volatile @Nullable EmbeddedServer embedded;
  private volatile @Nullable Client client;
  private volatile boolean submitted;

  AttachedRun(RunOptions options) {
    this.options = options;
  }

  /** Returns the program's exit code. Exiting then cleans up, as it does after Ctrl-C. */
  int run(Source source, List<String> arguments) throws IOException {
    int slots = options.ownSlots();
    ProgramReader reader = new ProgramReader(home.code());
    Runtime.getRuntime().addShutdownHook(new Thread(this::cleanUp));
    // Opening a store takes about as long as compiling does, so the two overlap.
    Thread.ofPlatform().name("behest-start").daemon().start(this::reachServer);
    Program program = source.read(reader);
    JobSpec.Entry entry = program.mainEntry(arguments);
    Server to = awaitServer();
    JobSpec job = options.job.upload(id, program, entry, to);

    Map<DataId, Path> localCode = new HashMap<>();
    for (int i = 0; i < job.code().size(); i++) {
      localCode.put(job.code().get(i), program.jars().get(i));
    }
    JobConsole.install(System.out.charset());
    Client joined =
        Client.join(
            to,
            new Client.Options(Client.newName("run"), slots, id, true, home.code(), localCode),
            new Devices(home.nativeLibraries(), Terminal::note),
            this);
    client = joined;
    submitted = true;
    if (embedded == null) {
      Terminal.note("Running as job " + id + ".");
    }
    to.submit(job, joined.session());
    Thread.ofPlatform().name("behest-progress").daemon().start(() -> attend(to));

    Ending end = ending.join();
    Terminal.endProgress();
    if (end.state() == JobState.FINISHED) {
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
        reached = options.job.server.connect(address);
        keyFile = options.job.server.keyFile();
      } else {
        EmbeddedServer own = new EmbeddedServer(home, id, options.store);
        embedded = own;
        reached = own.server();
        address = options.clients() > 0 ? own.listen() : null;
      }
      if (address != null) {
        localClients.start(options, address, keyFile);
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
        own.listen();
      }
    } catch (IOException | RefusedException e) {
      if (!ending.isDone()) {
        Terminal.note("Other commands cannot see this run until it ends: " + e.getMessage());
      }
    }
    if (own == null || Terminal.SHOWS_PROGRESS) {
      new Progress(to, id, ending).run();
    }
  }

  private void cleanUp() {
    // A store that is still opening must be open before it can be closed.
    server.handle((_, _) -> true).join();
    ending.complete(Ending.cancelled());
    Terminal.endProgress();
    Client joined = client;
    if (joined != null) {
      // Leaving cancels the job if it is still running.
      joined.leave();
    }
    localClients.stop();
    EmbeddedServer own = embedded;
    if (own != null) {
      own.close(submitted);
    }
  }

  @Override
  public void beforeMain() {
    Server to = server.join();
    localClients.awaitReady(to);
    // Only from here on are idle slots the program's doing.
    Client joined = requireNonNull(client);
    Thread.ofPlatform()
        .name("behest-idle")
        .daemon()
        .start(() -> idle.watch(to, joined, id, ending));
  }

  @Override
  public void show(Printed printed) {
    Terminal.show(printed);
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
      Terminal.note("Job " + id + " has failed. " + reason);
      ending.complete(Ending.failed(reason));
    }
  }
}
