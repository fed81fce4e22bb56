package dev.behest.server;

import dev.behest.protocol.AccessPattern;
import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.Copies;
import dev.behest.protocol.DataId;
import dev.behest.protocol.DataSettings;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Ranges;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.Shelved;
import dev.behest.protocol.Want;
import dev.behest.protocol.Whereabouts;
import dev.behest.protocol.data.DataDirectory;
import dev.behest.protocol.trace.Segment;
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
import java.rmi.server.RemoteServer;
import java.rmi.server.ServerNotActiveException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The server itself, which an embedded run calls directly and everyone else through RMI. */
public final class LocalServer implements Server, Closeable {
  private final Store store;
  private final DataDirectory code;
  private final DataSettings settings;
  private final Shelf shelf;
  private final DataDesk data;
  private final JobValues values;
  private final Switchboard board;
  private final Chores chores;

  public LocalServer(
      StoreDirectory directory, StoreKind kind, DataDirectory code, ResultCache cache)
      throws IOException {
    this(directory, kind, code, cache, ServerSettings.DEFAULT);
  }

  public LocalServer(
      StoreDirectory directory,
      StoreKind kind,
      DataDirectory code,
      ResultCache cache,
      ServerSettings settings)
      throws IOException {
    this.store = new Store(directory, kind, System.currentTimeMillis());
    this.code = code;
    this.settings = settings.data();
    this.values = new JobValues(directory.values(), settings.data().store());
    this.shelf = new Shelf(store, values);
    this.data = new DataDesk(code, cache, values, shelf, this::isLive);
    OrderBook book = new OrderBook(settings.policy(), settings.prefetch());
    this.board =
        new Switchboard(book, new StoreDisk(), System::currentTimeMillis, store.lastJobNumber());
    this.chores = new Chores(board, store, values, shelf, kind == StoreKind.H2);
    for (Event.Restored job : store.unfinished()) {
      values.dropDamaged(job.job().id());
      board.step(job);
    }
    chores.start();
  }

  @Override
  public int protocolVersion() {
    return PROTOCOL_VERSION;
  }

  @Override
  public void submit(JobSpec job, @Nullable Long attachedSession) {
    requireCode(job);
    board.submit(job, attachedSession);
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
    board.resume(job, attachedSession);
    store.journal().flush();
  }

  @Override
  public @Nullable Ending reattach(JobSpec job, long session, long epoch) {
    return board.reattach(job, session, epoch);
  }

  private boolean isRunning(JobId job) {
    return board.ask(book -> book.isRunning(job));
  }

  private @Nullable Ending endingOf(JobId job) {
    Status status = status(job);
    return status == null ? null : status.job().ending();
  }

  @Override
  public Kept.Page kept(JobId job, OrderId parent, long after) {
    store.journal().flush();
    Kept.Page page = store.kept(job, parent, after);
    return new Kept.Page(
        page.orders().stream().filter(order -> data.hasValues(job, order)).toList(), page.last());
  }

  @Override
  public @Nullable List<Payload> readCache(JobId job, DataId key) {
    return data.readCache(job, key);
  }

  @Override
  public void writeCache(JobId job, DataId key, List<Payload> outputs) {
    data.writeCache(job, key, outputs);
  }

  @Override
  public @Nullable String obstacle(JobId job) {
    return board.<@Nullable String>ask(book -> book.obstacle(job));
  }

  @Override
  public long readyOrders() {
    return board.ask(OrderBook::readyOrders);
  }

  @Override
  public void follow(JobId job, Itinerary plan) {
    board.step(new Event.Planned(job, plan));
  }

  @Override
  public void purge(JobId job) {
    synchronized (board) {
      if (endingOf(job) == null || isRunning(job)) {
        return;
      }
      store.journal().add(List.of(new Row.JobPurged(job)));
      store.journal().flush();
      chores.cleanUpSoon();
    }
    data.purge(job);
  }

  @Override
  public void cancel(JobId job) {
    board.step(new Event.Cancelled(job));
    store.journal().flush();
  }

  @Override
  public List<Client> clients() {
    return board.ask(OrderBook::clients);
  }

  @Override
  public void join(Hello hello) {
    board.join(hello, callerAddress());
  }

  @Override
  public void send(long session, Batch<Report> reports) {
    var _ = take(session, reports);
  }

  @Override
  public Batch<Command> exchange(long session, Batch<Report> reports, long received) {
    return next(take(session, reports), received);
  }

  @Override
  public Batch<Command> receive(long session, long received) {
    store.journal().requireWritable();
    return next(board.poll(session), received);
  }

  private Mailbox take(long session, Batch<Report> reports) {
    try {
      while (true) {
        // This may be the call that shows that the client is alive.
        Mailbox mailbox = board.poll(session);
        mailbox.awaitTurn(reports.number());
        if (store.journal().awaitRoom()) {
          board.send(session, reports);
          return mailbox;
        }
      }
    } catch (InterruptedException e) {
      throw new RefusedException.UnknownSession();
    }
  }

  private static Batch<Command> next(Mailbox mailbox, long received) {
    try {
      return mailbox.next(received);
    } catch (InterruptedException e) {
      throw new RefusedException.UnknownSession();
    }
  }

  @Override
  public void leave(long session) {
    board.step(new Event.Left(session));
  }

  @Override
  public boolean hasData(@Nullable JobId job, DataId id) {
    return data.has(job, id);
  }

  @Override
  public void writeData(@Nullable JobId job, DataId id, long offset, byte[] chunk) {
    data.write(job, id, offset, chunk);
  }

  @Override
  public void sealData(@Nullable JobId job, DataId id) {
    data.seal(job, id);
  }

  @Override
  public byte[] readData(@Nullable JobId job, DataId id, Ranges ranges) {
    return data.read(job, id, ranges);
  }

  @Override
  public DataSettings dataSettings() {
    return settings;
  }

  @Override
  public Whereabouts locate(String client, Payload.Stored value) {
    return new Whereabouts(
        board.ask(book -> book.locate(client, value)), shelf.placeOf(value.id()));
  }

  @Override
  public List<Copies> copies() {
    return board.ask(OrderBook::copies);
  }

  @Override
  public void replicate(String client, @Nullable JobId job, Payload.Stored value) {
    board.step(new Event.Told(client, new Command.Replicate(job, value)));
  }

  @Override
  public void evict(String client, DataId value) {
    board.step(new Event.Told(client, new Command.Evict(value)));
  }

  @Override
  public void shelve(Shelved item) {
    shelf.add(item);
  }

  @Override
  public List<Shelved> shelf(@Nullable JobId job) {
    return shelf.of(job);
  }

  @Override
  public void unshelve(JobId space) {
    data.unshelve(space);
  }

  @Override
  public Want.Answer want(JobId job, Payload.Stored value, Want why) {
    if (hasData(job, value.id())) {
      return Want.Answer.ON_SERVER;
    }
    board.step(new Event.Wanted(job, value, why));
    return board.ask(book -> book.isLost(job, value))
        ? Want.Answer.BEING_REMADE
        : Want.Answer.COMING;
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
    return recordsWithAllOrders().orders(job, afterPosition);
  }

  @Override
  public List<OrderDetail> findOrders(String idPrefix) {
    return recordsWithAllOrders().findOrders(idPrefix);
  }

  @Override
  public List<Order> failures(JobId job) {
    return records().failures(job);
  }

  @Override
  public Segment.Page trace(JobId job, long after) {
    return records().trace(job, after);
  }

  @Override
  public List<AccessPattern> patterns(JobId job) {
    return records().patterns(job);
  }

  @Override
  public List<Console> console(JobId job, long afterPosition) {
    return records().console(job, afterPosition);
  }

  /** Waits until the store cannot be written any more, and returns why. */
  public String awaitFailure() {
    return store.journal().awaitFailure();
  }

  /** Waits until what has been purged so far is off the disk. */
  public void awaitChores() {
    chores.await();
  }

  Chores chores() {
    return chores;
  }

  @Override
  public void close() throws IOException {
    board.close();
    chores.close();
    store.close();
  }

  private StoredRecords records() {
    board.requireOpen();
    store.journal().flush();
    return store.records();
  }

  private StoredRecords recordsWithAllOrders() {
    board.requireOpen();
    store.journal().flushWithAllOrders();
    return store.records();
  }

  private void requireCode(JobSpec job) {
    if (!job.code().stream().allMatch(code::has)) {
      throw new RefusedException("The server does not have the code of job " + job.id() + ".");
    }
  }

  /** A run that has been cut off may get at its values a moment before it has its job back. */
  private boolean isLive(JobId job) {
    synchronized (board) {
      return isRunning(job) || Ending.runLost().equals(endingOf(job));
    }
  }

  private static String callerAddress() {
    try {
      return RemoteServer.getClientHost();
    } catch (ServerNotActiveException e) {
      return "embedded";
    }
  }

  private final class StoreDisk implements Switchboard.Disk {
    @Override
    public void write(List<Row> rows) {
      store.journal().add(rows);
    }

    @Override
    public boolean has(JobId job) {
      return status(job) != null;
    }

    @Override
    public @Nullable Ending endingOf(JobId job) {
      return LocalServer.this.endingOf(job);
    }

    @Override
    public Event.@Nullable Restored reopenRun(JobId job) {
      store.journal().flushWithAllOrders();
      Event.Restored found = store.findRun(job);
      if (found != null) {
        data.dropDamaged(job);
      }
      return found;
    }

    @Override
    public void cleanUp(Instruction.CleanUp end) {
      values.forgetSweeps(end.job());
      if (!end.mayResume()) {
        chores.cleanUpSoon();
      }
    }
  }
}
