package dev.behest.server;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.DataId;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.data.Directories;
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
import java.nio.file.Path;
import java.rmi.server.RemoteServer;
import java.rmi.server.ServerNotActiveException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
  private final Store store;
  private final DataDirectory code;
  private final OrderBook book = new OrderBook();
  private final Map<Long, Mailbox> mailboxes = new ConcurrentHashMap<>();
  private final ScheduledExecutorService background =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().name("behest-server").daemon().factory());
  private long lastJobNumber;
  private boolean closed;

  @SuppressWarnings("FutureReturnValueIgnored") // The ticks end only with the executor.
  public LocalServer(StoreDirectory directory, StoreKind kind, DataDirectory code)
      throws IOException {
    this.store = new Store(directory, kind, System.currentTimeMillis());
    this.code = code;
    this.lastJobNumber = store.lastJobNumber();
    store.unfinished().forEach(this::step);
    background.scheduleWithFixedDelay(() -> step(new Event.Tick()), 1, 1, TimeUnit.SECONDS);
  }

  @Override
  public int protocolVersion() {
    return PROTOCOL_VERSION;
  }

  @Override
  public void submit(JobSpec job, @Nullable Long attachedSession) {
    if (!job.code().stream().allMatch(code::has)) {
      throw new RefusedException("The server does not have the code of job " + job.id() + ".");
    }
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
    return data(job).has(id);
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

  @Override
  public void close() throws IOException {
    synchronized (this) {
      closed = true;
      mailboxes.values().forEach(Mailbox::close);
      mailboxes.clear();
    }
    background.close();
    store.close();
  }

  private synchronized void step(Event event) {
    requireOpen();
    List<Row> rows = new ArrayList<>();
    Map<Long, List<Command>> commands = new HashMap<>();
    List<Long> disconnected = new ArrayList<>();
    for (Instruction instruction : book.step(event, System.currentTimeMillis())) {
      switch (instruction) {
        case Row row -> rows.add(row);
        case Instruction.Tell tell ->
            commands.computeIfAbsent(tell.session(), _ -> new ArrayList<>()).add(tell.command());
        case Instruction.Disconnect disconnect -> disconnected.add(disconnect.session());
        case Instruction.DropValues drop -> background.execute(() -> dropValues(drop.job()));
      }
    }
    // First, so that whoever hears of a change and then asks the store finds it there.
    store.journal().add(rows);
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

  private synchronized DataDirectory data(@Nullable JobId job) {
    if (job != null && !book.isRunning(job)) {
      throw new RefusedException("Job " + job + " has ended.");
    }
    return job == null ? code : new DataDirectory(valuesOf(job));
  }

  private Path valuesOf(JobId job) {
    return store.directory().values().resolve(job.toString());
  }

  private void dropValues(JobId job) {
    try {
      Directories.delete(valuesOf(job));
    } catch (IOException | UncheckedIOException e) {
      // An upload was still under way. The store's next owner deletes what is left.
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
