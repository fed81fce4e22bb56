package dev.behest.client;

import dev.behest.client.files.Shelving;
import dev.behest.client.orders.Outside;
import dev.behest.client.orders.Script;
import dev.behest.client.spill.Budget;
import dev.behest.client.transfer.Carrier;
import dev.behest.client.transfer.Download;
import dev.behest.protocol.DataId;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Kept;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Printed;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.data.Transfers;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a client does for the orders that it runs. */
final class Services implements Outside {
  private static final int FINISH_SECONDS = 2;

  private final Client client;
  private final Server server;
  private final Calls calls;
  private final Carrier values;
  private final Client.Options options;
  private final Client.Owner owner;
  private final Queue<CompletableFuture<?>> background = new ConcurrentLinkedQueue<>();

  /** The client is still being made, and is not asked anything yet. */
  Services(
      Client client,
      Server server,
      Calls calls,
      Carrier values,
      Client.Options options,
      Client.Owner owner) {
    this.client = client;
    this.server = server;
    this.calls = calls;
    this.values = values;
    this.options = options;
    this.owner = owner;
  }

  /** Gives what is being done in the background a moment to end. */
  void finish() {
    CompletableFuture.allOf(background.toArray(CompletableFuture[]::new))
        .exceptionally(_ -> null)
        .completeOnTimeout(null, FINISH_SECONDS, TimeUnit.SECONDS)
        .join();
  }

  @Override
  public void post(Outgoing report) {
    client.uplink.post(report);
  }

  @Override
  public void postSoon(Outgoing report) {
    client.uplink.postSoon(report);
  }

  @Override
  public void print(Printed printed) {
    if (options.attached()) {
      owner.show(printed);
    }
    client.uplink.print(printed, !options.attached());
  }

  @Override
  public void relay(Report.Said said) {
    client.uplink.print(said, true);
  }

  @Override
  public void nudge() {
    client.uplink.nudge();
  }

  @Override
  public Path fetchCode(DataId id) {
    Path local = options.localCode().get(id);
    return local != null
        ? local
        : calls.call(() -> new Transfers(server).downloadCode(id, options.codeCache()));
  }

  @Override
  public Carrier values() {
    return values;
  }

  @Override
  public @Nullable Script script() {
    return owner.script();
  }

  @Override
  public Shelving shelving() {
    return new Shelving(server, calls, values.depot());
  }

  @Override
  public List<Path> mountedPaths() {
    return options.machine().mountedPaths();
  }

  @Override
  public void inBackground(Runnable work) {
    background.removeIf(Future::isDone);
    background.add(CompletableFuture.runAsync(work, Download.THREADS));
  }

  @Override
  public Kept.Page kept(JobId job, OrderId parent, long after) {
    return calls.call(() -> server.kept(job, parent, after));
  }

  @Override
  public @Nullable List<Payload> readCache(JobId job, DataId key) {
    return calls.call(() -> Optional.ofNullable(server.readCache(job, key))).orElse(null);
  }

  @Override
  public void writeCache(JobId job, DataId key, List<Payload> outputs) {
    calls.run(() -> server.writeCache(job, key, outputs));
  }

  @Override
  public void depart() {
    // Leaving interrupts the order that asks for it, which would close the socket under the call.
    CompletableFuture.runAsync(
            client::leave, Thread.ofPlatform().name("behest-leave").daemon()::start)
        .join();
  }

  @Override
  public void rest() {
    if (!client.assignments.hasLoadedJob()) {
      Budget.PROCESS.spillAll();
    }
    owner.idle();
  }

  @Override
  public void outOfMemory() {
    owner.outOfMemory();
  }

  @Override
  public void note(String message) {
    owner.note(message);
  }
}
