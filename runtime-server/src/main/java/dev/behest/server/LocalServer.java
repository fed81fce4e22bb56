package dev.behest.server;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.server.book.Event;
import dev.behest.server.book.Instruction;
import dev.behest.server.book.OrderBook;
import dev.behest.server.book.Row;
import dev.behest.server.store.Store;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import dev.behest.server.store.StoredRecords;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.rmi.server.RemoteServer;
import java.rmi.server.ServerNotActiveException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The server itself, which an embedded run calls directly and everyone else through RMI.
 *
 * <p>The book has one writer at a time: whichever caller holds this object's lock. Handing events
 * to a thread of their own would add two wake-ups to every round trip.
 */
public final class LocalServer implements Server, Closeable {
  private static final int SWEEP_SECONDS = 5;

  private interface Chore {
    void run() throws IOException, SQLException;
  }

  private interface FileWork<T extends @Nullable Object> {
    T run() throws IOException;
  }

  private final Store store;
  private final DataDirectory code;
  private final OrderBook book = new OrderBook();
  private final Map<Long, Mailbox> mailboxes = new ConcurrentHashMap<>();
  private final ResultCache cache;
  private final JobValues values;
  private final ScheduledExecutorService ticks = executor("behest-ticks");
  private final ScheduledExecutorService chores = executor("behest-chores");
  private long lastJobNumber;
  private volatile boolean closed;

  @SuppressWarnings("FutureReturnValueIgnored") // The ticks end only with the executor.
  public LocalServer(
      StoreDirectory directory, StoreKind kind, DataDirectory code, ResultCache cache)
      throws IOException {
    this.store = new Store(directory, kind, System.currentTimeMillis());
    this.code = code;
    this.lastJobNumber = store.lastJobNumber();
    this.cache = cache;
    this.values = new JobValues(directory.values());
    for (Event.Restored job : store.unfinished()) {
      values.dropDamaged(job.job().id());
      step(job);
    }
    ticks.scheduleWithFixedDelay(() -> step(new Event.Tick()), 1, 1, TimeUnit.SECONDS);
    chores.scheduleWithFixedDelay(
        () -> chore(this::sweepValues), SWEEP_SECONDS, SWEEP_SECONDS, TimeUnit.SECONDS);
    if (lastJobNumber > 0) {
      chores.execute(() -> chore(this::cleanUp));
    }
  }

  @Override
  public int protocolVersion() {
    return PROTOCOL_VERSION;
  }

  @Override
  public void submit(JobSpec job, @Nullable Long attachedSession) {
    requireCode(job);
    boolean known = status(job.id()) != null;
    synchronized (this) {
      if (attachedSession != null) {
        mailbox(attachedSession);
      }
      if (!known && !book.isRunning(job.id())) {
        step(new Event.Submitted(job, ++lastJobNumber, attachedSession));
      }
    }
    store.journal().flush();
  }

  @Override
  public @Nullable JobSpec specOfRun(JobId job) {
    store.journal().flush();
    Event.Restored found = store.findRun(job);
    return found == null ? null : found.job();
  }

  @Override
  public void resume(JobSpec job, long attachedSession) {
    requireCode(job);
    synchronized (this) {
      mailbox(attachedSession);
      Ending ending = endingOf(job.id());
      if (ending != null && ending.state() == JobState.FINISHED) {
        throw new RefusedException(
            "Job " + job.id() + " has finished, so there is nothing to resume.");
      } else if (book.isAttachedElsewhere(job.id(), attachedSession)) {
        throw new RefusedException.Unreachable("Job " + job.id() + " is still running.");
      }
      restore(job.id());
      step(new Event.Resumed(job, attachedSession));
    }
    store.journal().flush();
  }

  @Override
  public synchronized @Nullable Ending reattach(JobId job, long session, long epoch) {
    mailbox(session);
    Ending ending = endingOf(job);
    if (ending != null && !ending.equals(Ending.runLost())) {
      return ending;
    } else if (book.isAttachedElsewhere(job, session)) {
      return Ending.failed("Another process has resumed the job.");
    }
    restore(job);
    step(new Event.Reattached(job, session, epoch));
    return null;
  }

  private @Nullable Ending endingOf(JobId job) {
    Status status = status(job);
    return status == null ? null : status.job().ending();
  }

  private void restore(JobId job) {
    Event.Restored found = store.findRun(job);
    if (found == null) {
      throw new RefusedException("The server has no record of a run with the id " + job + ".");
    } else if (!book.isRunning(job)) {
      withFiles(
          () -> {
            values.dropDamaged(job);
            return job;
          });
      step(found);
    }
  }

  @Override
  public Kept.Page kept(JobId job, OrderId parent, long after) {
    store.journal().flush();
    Kept.Page page = store.kept(job, parent, after);
    return new Kept.Page(
        page.orders().stream().filter(order -> hasValues(job, order)).toList(), page.last());
  }

  private boolean hasValues(JobId job, Kept order) {
    return !(order instanceof Kept.Result result)
        || result.outputs().stream()
            .allMatch(
                output ->
                    !(output instanceof Payload.Stored stored) || values.has(job, stored.id()));
  }

  @Override
  public @Nullable List<Payload> readCache(JobId job, DataId key) {
    return this.<@Nullable List<Payload>>withFiles(() -> cache.read(key, data(job)));
  }

  @Override
  public void writeCache(JobId job, DataId key, List<Payload> outputs) {
    withFiles(
        () -> {
          cache.write(key, outputs, data(job));
          return key;
        });
  }

  @Override
  public synchronized @Nullable String obstacle(JobId job) {
    return book.obstacle(job);
  }

  @Override
  public void purge(JobId job) {
    synchronized (this) {
      if (endingOf(job) != null && !book.isRunning(job)) {
        store.journal().add(List.of(new Row.JobPurged(job)));
        store.journal().flush();
        chores.execute(() -> chore(this::cleanUp));
      }
    }
  }

  @Override
  public void cancel(JobId job) {
    step(new Event.Cancelled(job));
    store.journal().flush();
  }

  @Override
  public synchronized List<Client> clients() {
    return book.clients();
  }

  @Override
  public synchronized void join(Hello hello) {
    mailboxes.putIfAbsent(hello.session(), new Mailbox());
    step(new Event.Joined(hello, callerAddress()));
  }

  @Override
  public void send(long session, Batch<Report> reports) {
    store.journal().awaitRoom();
    synchronized (this) {
      if (mailbox(session).accept(reports.number())) {
        step(new Event.Reported(session, reports.messages()));
      }
    }
  }

  @Override
  public Batch<Command> receive(long session, long received) {
    Mailbox mailbox = mailbox(session);
    step(new Event.Polled(session));
    try {
      return mailbox.next(received);
    } catch (InterruptedException e) {
      throw new RefusedException.UnknownSession();
    }
  }

  @Override
  public void leave(long session) {
    step(new Event.Left(session));
  }

  @Override
  public boolean hasData(@Nullable JobId job, DataId id) {
    DataDirectory directory = data(job);
    return job == null ? directory.has(id) : values.has(job, id);
  }

  @Override
  public void writeData(@Nullable JobId job, DataId id, long offset, byte[] chunk) {
    try {
      data(job).write(id, offset, chunk);
    } catch (IOException e) {
      throw cannotUseFiles(e);
    }
  }

  @Override
  public void sealData(@Nullable JobId job, DataId id) {
    try {
      data(job).seal(id, job == null);
    } catch (IOException e) {
      throw cannotUseFiles(e);
    }
  }

  @Override
  public byte[] readData(@Nullable JobId job, DataId id, long offset) {
    try {
      return data(job).read(id, offset);
    } catch (IOException e) {
      throw cannotUseFiles(e);
    }
  }

  @Override
  public List<Job> jobs() {
    return records().jobs();
  }

  @Override
  public @Nullable Status status(JobId job) {
    return records().status(job);
  }

  @Override
  public List<Order> orders(JobId job, long afterPosition) {
    return records().orders(job, afterPosition);
  }

  @Override
  public List<OrderDetail> findOrders(String idPrefix) {
    return records().findOrders(idPrefix);
  }

  @Override
  public List<Console> console(JobId job, long afterPosition) {
    return records().console(job, afterPosition);
  }

  /** Waits until what has been purged so far is off the disk. */
  public void awaitChores() {
    CompletableFuture.runAsync(() -> {}, chores).join();
  }

  @Override
  public void close() throws IOException {
    synchronized (this) {
      closed = true;
      mailboxes.values().forEach(Mailbox::close);
      mailboxes.clear();
    }
    ticks.close();
    chores.close();
    store.close();
  }

  private synchronized void step(Event event) {
    requireOpen();
    List<Row> rows = new ArrayList<>();
    Map<Long, List<Command>> commands = new HashMap<>();
    List<Long> disconnected = new ArrayList<>();
    boolean leavesWaste = false;
    for (Instruction instruction : book.step(event, System.currentTimeMillis())) {
      switch (instruction) {
        case Row row -> rows.add(row);
        case Instruction.Tell tell ->
            commands.computeIfAbsent(tell.session(), _ -> new ArrayList<>()).add(tell.command());
        case Instruction.Disconnect disconnect -> disconnected.add(disconnect.session());
        case Instruction.CleanUp end -> {
          values.forgetSweeps(end.job());
          leavesWaste |= !end.mayResume();
        }
      }
    }
    // First, so that whoever hears of a change and then asks the store finds it there.
    store.journal().add(rows);
    if (leavesWaste) {
      chores.execute(() -> chore(this::cleanUp));
    }
    commands.forEach((session, list) -> mailbox(session).post(list));
    for (long session : disconnected) {
      mailbox(session).close();
      mailboxes.remove(session);
    }
  }

  private Mailbox mailbox(long session) {
    Mailbox mailbox = mailboxes.get(session);
    if (mailbox == null) {
      throw new RefusedException.UnknownSession();
    }
    return mailbox;
  }

  private synchronized void requireOpen() {
    if (closed) {
      throw new RefusedException.Unreachable("The server is stopping.");
    }
  }

  private StoredRecords records() {
    requireOpen();
    store.journal().flush();
    return store.records();
  }

  private void requireCode(JobSpec job) {
    if (!job.code().stream().allMatch(code::has)) {
      throw new RefusedException("The server does not have the code of job " + job.id() + ".");
    }
  }

  /** A run that has been cut off may get at its values a moment before it has its job back. */
  private synchronized DataDirectory data(@Nullable JobId job) {
    if (job != null && !book.isRunning(job) && !Ending.runLost().equals(endingOf(job))) {
      throw new RefusedException("Job " + job + " has ended.");
    }
    return job == null ? code : values.of(job);
  }

  /** Deletes what the jobs that cannot run again have left. */
  private void cleanUp() throws IOException, SQLException {
    List<JobId> withValues = values.jobs();
    store.journal().flush();
    for (JobId job : withValues) {
      if (!store.mayRunAgain(job)) {
        values.drop(job);
      }
    }
    store.purger().purge(() -> closed);
  }

  private void sweepValues() throws IOException {
    for (JobId job : values.jobs()) {
      Set<DataId> inUse;
      synchronized (this) {
        inUse = book.valuesInUse(job);
      }
      if (inUse != null) {
        // A kept result only saves time, as its order can be run again.
        if (!values.isShortOfSpace()) {
          inUse.addAll(store.keptValues(job));
        }
        values.sweep(job, inUse);
        step(new Event.Swept(job));
      }
    }
  }

  private static void chore(Chore chore) {
    try {
      chore.run();
    } catch (IOException | UncheckedIOException | SQLException | RefusedException e) {
      // An upload was under way, or the server is stopping. What is left goes the next time.
    }
  }

  private static ScheduledExecutorService executor(String name) {
    return Executors.newSingleThreadScheduledExecutor(
        Thread.ofPlatform().name(name).daemon().factory());
  }

  private <T extends @Nullable Object> T withFiles(FileWork<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw cannotUseFiles(e);
    }
  }

  private static RefusedException cannotUseFiles(IOException cause) {
    return new RefusedException("The server cannot use its files: " + cause);
  }

  private static String callerAddress() {
    try {
      return RemoteServer.getClientHost();
    } catch (ServerNotActiveException e) {
      return "embedded";
    }
  }
}
