package dev.behest.client;

import dev.behest.client.devices.Devices;
import dev.behest.client.orders.Assignments;
import dev.behest.client.orders.GuessCounts;
import dev.behest.client.orders.Script;
import dev.behest.client.spill.Budget;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.transfer.Peering;
import dev.behest.client.transfer.WorkArea;
import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Printed;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.DataDirectory;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Serves a server from joining until leaving, through any number of breaks and restarts. */
public final class Client {
  /**
   * How to join.
   *
   * @param onlyJob the one job to serve, or null for any
   * @param attached whether this process runs that job's {@code main} and shows its console
   * @param peering null if no other process can take part
   * @param localCode jars to use where they lie, rather than from the cache
   */
  public record Options(
      String name,
      int slots,
      @Nullable JobId onlyJob,
      boolean attached,
      DataDirectory codeCache,
      Map<DataId, Path> localCode,
      @Nullable Peering peering,
      Machine machine) {}

  /** The process that the client lives in. */
  public interface Owner {
    void note(String message);

    /** The client cannot go on. */
    void lost(String reason);

    /**
     * An order with these settings is about to run, and no other job's is running with others.
     *
     * @param isOtherJob whether nothing is running, and the last order was not of this job
     */
    default void adopt(JobId job, JobSpec.Settings settings, boolean isOtherJob) {}

    /** A cancelled order is keeping its slot. Only a new process can get it back. */
    default void stuck() {}

    /** An order has used up the heap, and the client has left. */
    default void outOfMemory() {}

    /** What an attached client runs in place of the program's {@code main}, if anything. */
    default @Nullable Script script() {
      return null;
    }

    default void beforeMain() {}

    /** The client has had nothing to do for a while. */
    default void idle() {}

    /** Only an attached client is given this. */
    default void show(Printed printed) {}

    default void ended(JobId job, Ending ending) {}
  }

  /** Submits or resumes the job of an attached client. */
  public interface Start {
    void in(long session) throws RemoteException;
  }

  private static final long BLAME_NANOS = TimeUnit.SECONDS.toNanos(5);

  private final Server server;
  private final Options options;
  private final Owner owner;
  private final Calls calls;
  final Uplink uplink;
  private final Carrier values;
  final Assignments assignments;
  private final Services services;
  private final CompletableFuture<Boolean> mainArrived = new CompletableFuture<>();
  private volatile Session session = new Session();
  private volatile boolean isLeaving;

  // These belong to the receiving thread.
  private long received;
  private @Nullable Batch<Report> riders;
  private @Nullable JobId lastJob;

  private Client(Server server, Options options, Devices devices, Owner owner) {
    this.server = server;
    this.options = options;
    this.owner = owner;
    this.calls = new Calls(owner::note);
    this.values =
        new Carrier(
            options.name(),
            server,
            calls,
            options.peering(),
            new WorkArea(options.codeCache().directory().resolveSibling("files")),
            this::postSoon);
    this.services = new Services(this, server, calls, values, options, owner);
    this.assignments =
        new Assignments(options.slots(), devices, services, options.attached(), owner::stuck);
    this.uplink =
        new Uplink(
            (to, batch) -> calls.run(() -> server.send(to.id, batch)),
            session,
            new Bulletin(assignments, values, options),
            options.attached());
  }

  public static Client join(Server server, Options options, Devices devices, Owner owner)
      throws RemoteException {
    // Virtual threads are not time-sliced, so each slot needs a carrier. One more is for the job.
    int carriers = Math.max(options.slots() + 1, Runtime.getRuntime().availableProcessors());
    System.getProperties().putIfAbsent("jdk.virtualThreadScheduler.parallelism", "" + carriers);
    Budget.PROCESS.spillTo(options.codeCache().directory().resolveSibling("spill"));
    Client client = new Client(server, options, devices, owner);
    server.join(client.hello(client.session));
    client.assignments.start();
    client.startThread("behest-send", client.uplink::run);
    client.startThread("behest-receive", client::receive);
    return client;
  }

  public static String newName(String kind) {
    return kind + "-" + HexFormat.of().toHexDigits(new SecureRandom().nextInt(), 6);
  }

  /** Returns once the job's main order is here, however often the server is lost before that. */
  public void start(Start start) {
    for (Session next = session; !mainArrived.isDone(); next = next.awaitSuccessor()) {
      Session current = next;
      try {
        calls.run(() -> start.in(current.id));
      } catch (RefusedException.UnknownSession e) {
        continue;
      }
      if (current.outlasts(mainArrived)) {
        return;
      }
    }
  }

  /** A sample of where the job's code in this process is waiting, or null if it is not. */
  public @Nullable StackTraceElement waitingAt(JobId job) {
    return assignments.waitingAt(job);
  }

  /** What has become of this client's guesses so far, in all jobs. */
  public GuessCounts guessCounts() {
    return assignments.guessCounts();
  }

  /** Sends what has finished, and hands back the rest. */
  public synchronized void leave() {
    isLeaving = true;
    services.finish();
    assignments.sendTraces();
    uplink.drain();
    if (end()) {
      try {
        server.leave(session.id);
      } catch (RemoteException | RefusedException e) {
        // The server is gone, or will notice the silence.
      }
    }
  }

  private void postSoon(Report report) {
    uplink.postSoon(() -> report);
  }

  private boolean end() {
    boolean first = calls.close();
    mainArrived.complete(false);
    uplink.close();
    session.close();
    assignments.abandonAll();
    values.close();
    return first;
  }

  private void startThread(String name, Runnable loop) {
    Runnable guarded =
        () -> {
          try {
            runUntilOutOfMemory(loop);
          } catch (RuntimeException | Error e) {
            if (end()) {
              owner.lost(
                  e instanceof RefusedException ? String.valueOf(e.getMessage()) : e.toString());
            }
          }
        };
    Thread.ofPlatform().name(name).daemon().start(guarded);
  }

  /**
   * An order that fills the heap takes this thread with it, perhaps first. The loop may then have
   * dropped a message, so it goes on only for the client to leave and name that order.
   */
  private void runUntilOutOfMemory(Runnable loop) {
    try {
      loop.run();
    } catch (OutOfMemoryError e) {
      long start = System.nanoTime();
      while (!isLeaving) {
        if (System.nanoTime() - start > BLAME_NANOS) {
          throw e;
        }
        LockSupport.parkNanos(BLAME_NANOS / 100);
      }
      loop.run();
    }
  }

  private void receive() {
    while (calls.isOpen()) {
      try {
        Batch<Report> reports = riders;
        riders = null;
        Batch<Command> batch =
            calls.call(
                () ->
                    reports == null
                        ? server.receive(session.id, received)
                        : server.exchange(session.id, reports, received));
        received = batch.number();
        if (!batch.messages().isEmpty()) {
          riders = uplink.gather(session, () -> obey(batch.messages()));
        }
      } catch (RefusedException.UnknownSession e) {
        if (calls.isOpen()) {
          joinAgain();
          received = 0;
        }
      }
    }
  }

  private Hello hello(Session joining) {
    long pid = ProcessHandle.current().pid();
    return new Hello(
        options.name(),
        joining.id,
        pid,
        options.slots(),
        options.onlyJob(),
        assignments.lastEpoch());
  }

  private void joinAgain() {
    OptionalLong main = assignments.startOver();
    Session next = new Session();
    calls.run(
        () -> {
          // One try after another may reach a different process, so each does it all.
          server.join(hello(next));
          JobId job = options.onlyJob();
          Ending ending =
              job == null || main.isEmpty() ? null : reattach(job, next, main.getAsLong());
          if (job != null && ending != null) {
            owner.ended(job, ending);
          }
        });
    Session old = session;
    session = next;
    old.giveWayTo(next);
    uplink.nudge();
  }

  private @Nullable Ending reattach(JobId job, Session next, long epoch) throws RemoteException {
    try {
      return server.reattach(assignments.spec(job), next.id, epoch);
    } catch (RefusedException.UnknownSession e) {
      throw new RemoteException("It has restarted again", e);
    }
  }

  private void obey(List<Command> commands) {
    for (Command command : commands) {
      switch (command) {
        case Command.Open open -> assignments.open(open.job());
        case Command.Assign _ when isLeaving -> {}
        case Command.Assign assign -> {
          owner.adopt(
              assign.job(),
              assignments.spec(assign.job()).settings().with(assign.order().defaults()),
              assignments.isEmpty() && !assign.job().equals(lastJob));
          lastJob = assign.job();
          assignments.assign(assign, owner::beforeMain);
          mainArrived.complete(true);
        }
        case Command.Bound bound -> assignments.bind(bound);
        case Command.Said said -> assignments.print(said);
        case Command.Confirm confirm -> assignments.confirm(confirm.epoch());
        case Command.Capacity capacity -> assignments.setCapacity(capacity);
        case Command.Abandon abandon -> assignments.abandon(abandon.epoch());
        case Command.AskHolding _ -> uplink.post(assignments::holding);
        case Command.Upload upload -> values.obey(upload);
        case Command.Remake remake ->
            values.obey(remake, isMissing -> assignments.remake(remake, isMissing));
        case Command.Ahead ahead -> assignments.keepAhead(ahead.epoch());
        case Command.Recall recall -> assignments.recall(recall.epoch());
        case Command.Replicate replicate -> values.obey(replicate, owner::note);
        case Command.Evict evict -> values.obey(evict);
        case Command.Expect expect -> assignments.expect(expect);
        case Command.PlannedAway away -> assignments.plan(away);
        case Command.Share share -> assignments.share(share);
        case Printed printed -> owner.show(printed);
        case Command.Close close -> {
          assignments.close(close.job());
          values.forget(close.job());
          owner.ended(close.job(), close.ending());
        }
      }
    }
  }
}
