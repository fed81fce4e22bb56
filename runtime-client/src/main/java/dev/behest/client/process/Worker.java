package dev.behest.client.process;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.behest.client.Client;
import dev.behest.client.Link;
import dev.behest.client.devices.Devices;
import dev.behest.client.transfer.Peering;
import dev.behest.protocol.Ending;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The JVM that runs a client's orders. It ends whenever its supervisor should start another. */
public final class Worker implements Client.Owner {
  /** The line that tells the supervisor that a later exit is worth a restart. */
  static final String STARTED = "behest-worker-started";

  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);
  private static final int STUCK_STATUS = 75;
  private static final int LOST_STATUS = 76;
  private static final int MEMORY_STATUS = 77;
  private static final String LEAST_FREE = "MinHeapFreeRatio";
  private static final String MOST_FREE = "MaxHeapFreeRatio";

  private final WorkerOptions options;
  private final PrintStream realOut = System.out;
  private final PrintStream realErr = System.err;
  private final JvmSettings settings = new JvmSettings();
  private final BlockingQueue<String> losses = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> dismissed = new CompletableFuture<>();
  private volatile @Nullable Client client;

  private Worker(WorkerOptions options) {
    this.options = options;
  }

  public static void main(String[] args) throws InterruptedException {
    Worker worker = new Worker(WorkerOptions.parse(List.of(args).subList(1, args.length)));
    try {
      worker.run(Boolean.parseBoolean(args[0]));
    } catch (RefusedException e) {
      worker.note(String.valueOf(e.getMessage()));
      Runtime.getRuntime().halt(1);
    }
  }

  /** The first worker gives up if it cannot join. A replacement keeps trying. */
  private void run(boolean isReplacement) throws InterruptedException {
    InputStream supervisor = System.in;
    System.setIn(InputStream.nullInputStream());
    Thread.ofPlatform()
        .name("behest-supervisor")
        .daemon()
        .start(() -> followSupervisor(supervisor));
    // A signal that reaches both processes is a leave. An order that exits is a crash.
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  if (dismissed
                      .copy()
                      .completeOnTimeout(false, 300, TimeUnit.MILLISECONDS)
                      .join()) {
                    leave(0);
                  }
                }));
    Devices devices = new Devices(options.nativeLibraries(), this::note);
    if (options.onlyJob() == null) {
      devices.survey(options.nativeLibraries());
    }
    if (!isReplacement) {
      join(devices);
    }
    realOut.println(STARTED);
    if (isReplacement) {
      keepTrying(devices);
    }
    try {
      note(losses.take());
    } finally {
      halt(LOST_STATUS);
    }
  }

  private void keepTrying(Devices devices) throws InterruptedException {
    while (true) {
      try {
        join(devices);
        return;
      } catch (RefusedException e) {
        Thread.sleep(RETRY_PAUSE);
      }
    }
  }

  private void join(Devices devices) {
    DataDirectory code = new DataDirectory(options.codeCache());
    try {
      client =
          Client.join(
              Link.to(() -> Connection.open(options.server(), ClusterKey.read(options.keyFile()))),
              new Client.Options(
                  options.name(),
                  options.slots(),
                  options.onlyJob(),
                  false,
                  code,
                  Map.of(),
                  new Peering(options.server(), () -> ClusterKey.read(options.keyFile())),
                  options.machine()),
              devices,
              this);
    } catch (RemoteException e) {
      throw new RefusedException("Cannot join the server at " + options.server() + ": " + e);
    }
    if (options.onlyJob() == null) {
      note(
          "%s has joined %s with %d slot%s."
              .formatted(
                  options.name(),
                  options.server(),
                  options.slots(),
                  options.slots() == 1 ? "" : "s"));
    }
  }

  public static void awaitEnd(InputStream pipe) {
    try {
      pipe.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      // A broken pipe means the same as a closed one.
    }
  }

  private void followSupervisor(InputStream pipe) {
    awaitEnd(pipe);
    dismissed.complete(true);
    leave(0);
  }

  private synchronized void leave(int status) {
    Client joined = client;
    if (joined != null) {
      joined.leave();
    }
    halt(status);
  }

  private static void halt(int status) {
    try {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroy);
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  @Override
  public void note(String message) {
    realErr.println("behest: " + message);
  }

  @Override
  public void lost(String reason) {
    losses.add(reason);
  }

  @Override
  public void adopt(JobId job, JobSpec.Settings wanted, boolean isOtherJob) {
    settings.adopt(job, wanted, isOtherJob);
  }

  @Override
  public void ended(JobId job, Ending ending) {
    settings.forget(job);
  }

  /** A heap shrinks only when it is collected, and an idle one never is. */
  @Override
  public void idle() {
    HotSpotDiagnosticMXBean jvm =
        ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
    String least = jvm.getVMOption(LEAST_FREE).getValue();
    String most = jvm.getVMOption(MOST_FREE).getValue();
    jvm.setVMOption(LEAST_FREE, "0");
    jvm.setVMOption(MOST_FREE, "10");
    Runtime.getRuntime().gc();
    jvm.setVMOption(MOST_FREE, most);
    jvm.setVMOption(LEAST_FREE, least);
  }

  @Override
  public void outOfMemory() {
    halt(MEMORY_STATUS);
  }

  @Override
  public void stuck() {
    note("A cancelled order will not stop.");
    leave(STUCK_STATUS);
  }
}
