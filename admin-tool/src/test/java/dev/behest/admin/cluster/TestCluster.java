package dev.behest.admin.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behest.admin.program.Program;
import dev.behest.admin.program.ProgramReader;
import dev.behest.client.Client;
import dev.behest.client.Machine;
import dev.behest.client.devices.Devices;
import dev.behest.client.orders.JobConsole;
import dev.behest.client.process.JvmSettings;
import dev.behest.client.transfer.Peering;
import dev.behest.protocol.DataId;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Server;
import dev.behest.protocol.Traffic;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.Directories;
import dev.behest.protocol.data.Transfers;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import dev.behest.protocol.link.Listener;
import dev.behest.server.LocalServer;
import dev.behest.server.ResultCache;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.awaitility.Awaitility;

/** A real server and real clients in this JVM, talking through RMI and TLS. */
public final class TestCluster implements AutoCloseable {
  private static final int PATIENCE_SECONDS = 60;

  static {
    // A client asks for a carrier thread for each of its slots, but here several share the JVM.
    System.setProperty("jdk.virtualThreadScheduler.parallelism", "16");
  }

  private final Path home = Files.createTempDirectory("behest-cluster");
  private final DataDirectory code = new DataDirectory(home.resolve("code"));
  private final LocalServer local =
      new LocalServer(
          new StoreDirectory(home.resolve("server")),
          StoreKind.MEMORY,
          code,
          new ResultCache(home.resolve("cache")));
  private final ClusterKey key = ClusterKey.readOrCreate(home.resolve("key"));
  private final Listener listener = new Listener(local, InetAddress.getLoopbackAddress(), 0, key);
  private final Server server = Connection.open(listener.address(), key);
  private final Devices devices = new Devices(home.resolve("native"), _ -> {});
  private final List<Client> clients = new CopyOnWriteArrayList<>();
  private Peering peering = new Peering(listener.address(), () -> key);
  private DeviceChoice device = DeviceChoice.JAVA;
  private Machine machine = Machine.UNDESCRIBED;

  /** Starts a server, and a client for each of {@code slots}. */
  public TestCluster(int... slots) throws IOException {
    for (int count : slots) {
      addClient(count);
    }
  }

  /** Has later jobs run their portions on OpenCL. Returns false if there is no device. */
  public boolean useOpenCl() {
    device = DeviceChoice.OPENCL;
    return !devices.list().isEmpty();
  }

  public Server server() {
    return server;
  }

  /** The sum over the clients that are joined. */
  public long traffic(ToLongFunction<Traffic> kind) throws IOException {
    return server.clients().stream().map(Server.Client::traffic).mapToLong(kind).sum();
  }

  /** Later clients can reach the server, and no client that is there already. */
  public void isolateLaterClients() throws IOException {
    ClusterKey other = ClusterKey.readOrCreate(home.resolve("other key"));
    peering = new Peering(listener.address(), () -> other);
  }

  public void describeLaterClients(Machine as) {
    machine = as;
  }

  public Client addClient(int slots) throws IOException {
    String name = Client.newName("client");
    Client.Options options =
        new Client.Options(
            name,
            slots,
            null,
            false,
            new DataDirectory(home.resolve(name)),
            Map.of(),
            peering,
            machine);
    Client client = Client.join(server, options, devices, new Run(null));
    clients.add(client);
    return client;
  }

  /** Compiles one source file, as {@code behest run} does. */
  public Program compile(String source) throws IOException {
    Path directory = Files.createTempDirectory(home, "source");
    return read(Files.writeString(directory.resolve("Main.java"), source));
  }

  public Program read(Path file) throws IOException {
    return new ProgramReader(code).read(file, "", null);
  }

  /** Runs {@code main} on a client of its own that has {@code slots}, and waits for the end. */
  public Result run(Program program, int slots, String... arguments) throws IOException {
    return start(program, slots, false, arguments).await();
  }

  public Run start(Program program, int slots, boolean trace, String... arguments)
      throws IOException {
    return start(JobId.random(), program, slots, trace, Map.of(), arguments);
  }

  public Run start(
      JobId id,
      Program program,
      int slots,
      boolean trace,
      Map<String, String> properties,
      String... arguments)
      throws IOException {
    JobConsole.install(UTF_8);
    Run run = new Run(id);
    Client.Options options =
        new Client.Options(
            Client.newName("run"), slots, run.id, true, code, Map.of(), peering, machine);
    JobSpec job = spec(run.id, program, program.mainEntry(List.of(arguments)), trace, properties);
    run.client = Client.join(server, options, devices, run);
    run.client.start(session -> server.submit(job, session));
    return run;
  }

  public JobId submit(Program program, String procedure, String... arguments) throws IOException {
    JobConsole.install(UTF_8);
    JobId id = JobId.random();
    server.submit(
        spec(id, program, program.submittedEntry(procedure, List.of(arguments)), false, Map.of()),
        null);
    return id;
  }

  public Ending awaitEnding(JobId job) {
    return Awaitility.await()
        .atMost(PATIENCE_SECONDS, TimeUnit.SECONDS)
        .until(() -> server.status(job).job().ending(), ending -> ending != null);
  }

  @Override
  public void close() throws IOException {
    clients.forEach(Client::leave);
    listener.close();
    local.close();
    Directories.delete(home);
  }

  private JobSpec spec(
      JobId id, Program program, JobSpec.Entry entry, boolean trace, Map<String, String> properties)
      throws IOException {
    List<DataId> jars = new ArrayList<>();
    for (Path jar : program.jars()) {
      jars.add(new Transfers(server).uploadCode(jar));
    }
    return new JobSpec(
        id,
        program.name(),
        jars,
        program.procedureClasses(),
        entry,
        JvmSettings.current(properties),
        device,
        trace);
  }

  /** A job whose {@code main} runs in this JVM. */
  public static final class Run implements Client.Owner {
    public final JobId id;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private Client client;

    private Run(JobId id) {
      this.id = id;
    }

    /** Of the guesses that were made in main's own process. */
    public long claimedGuesses() {
      return client.guessCounts().claimed().sum();
    }

    public long droppedGuesses() {
      return client.guessCounts().dropped().sum();
    }

    public Result await() {
      try {
        int exitCode = ending.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join().exitCode();
        return new Result(out.toString(UTF_8), err.toString(UTF_8), exitCode);
      } finally {
        client.leave();
      }
    }

    @Override
    public void show(Printed printed) {
      (printed.error() ? err : out).writeBytes(printed.bytes());
    }

    @Override
    public void note(String message) {
      err.writeBytes(("behest: " + message + "\n").getBytes(UTF_8));
    }

    @Override
    public void lost(String reason) {
      ending.completeExceptionally(new IllegalStateException(reason));
    }

    @Override
    public void ended(JobId job, Ending how) {
      ending.complete(how);
    }
  }
}
