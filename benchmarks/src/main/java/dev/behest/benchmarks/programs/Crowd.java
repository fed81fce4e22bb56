package dev.behest.benchmarks.programs;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderHeader;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.OrderSpec;
import dev.behest.protocol.Outcome;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.protocol.link.ClusterKey;
import dev.behest.protocol.link.Connection;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.rmi.RemoteException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A thousand clients and a driver that only speak the protocol, against a real server. Takes its
 * address, key file and process id. Each order returns its argument.
 */
public final class Crowd {
  private static final int CLIENTS = 1_000;
  private static final int QUEUED = 1_000_000;

  /** All drain the queue. A driver can keep only a few busy that take no time over an order. */
  private static final int FEW = 10;

  private static final int ROOM = 1_000;
  private static final int BATCH = 2_000;

  /** As far as a real caller gets ahead. */
  private static final int WINDOW = 16_384;

  private static final JobId JOB = JobId.random();
  private static final OrderId ROOT = OrderId.root(JOB);
  private static final long DRIVER = -1;

  private final Server server;
  private final ProcessHandle process;
  private final List<Report> heard = new ArrayList<>();
  private volatile int hungry;
  private long epoch;
  private long sent;
  private long received;
  private long published;
  private long bound;
  private long sum;

  private Crowd(Server server, ProcessHandle process) {
    this.server = server;
    this.process = process;
  }

  public static void main(String[] args) throws RemoteException, InterruptedException {
    Server server = Connection.open(Address.parse(args[0]), ClusterKey.read(Path.of(args[1])));
    new Crowd(server, ProcessHandle.of(Long.parseLong(args[2])).orElseThrow()).run();
    System.exit(0);
  }

  private void run() throws RemoteException, InterruptedException {
    for (long session = 0; session < CLIENTS; session++) {
      server.join(new Hello("client-" + session, session, 0, 1, null, 0));
      long own = session;
      Thread.ofPlatform().daemon().start(() -> serve(own));
      // A thousand handshakes at once would outlast the time that each is allowed.
      Thread.sleep(15);
    }
    server.join(new Hello("driver", DRIVER, 0, 0, JOB, 0));
    server.submit(job(), DRIVER);
    obey(server.receive(DRIVER, received));
    while (published < QUEUED) {
      server.send(DRIVER, batch(BATCH));
    }
    System.out.printf(
        Locale.ROOT,
        "%,d clients hold on, and %,d orders are queued.%n",
        clients(),
        published - bound);
    hungry = CLIENTS;
    System.out.printf(Locale.ROOT, "The queue drains at %.1f µs an order.%n", pass(0) / QUEUED);
    hungry = FEW;
    var _ = pass(2 * QUEUED);
    for (int orders = 100_000; orders <= 10_000_000; orders *= 10) {
      System.out.printf(Locale.ROOT, "%,d orders: %.1f µs each%n", orders, pass(orders) / orders);
    }
    if (sum != published * (published - 1) / 2 || clients() != CLIENTS) {
      throw new IllegalStateException("An order or a client was lost");
    }
  }

  private long clients() throws RemoteException {
    return server.clients().stream().filter(client -> client.slots() > 0).count();
  }

  /** Has that many more orders run. Returns the microseconds of CPU that the server took. */
  private double pass(int orders) throws RemoteException {
    long before = process.info().totalCpuDuration().orElseThrow().toNanos();
    for (long goal = published + orders; bound < goal; ) {
      long count = Math.min(Math.min(BATCH, goal - published), WINDOW - (published - bound));
      obey(server.exchange(DRIVER, batch(count), received));
      while (published < goal && published - bound < WINDOW - BATCH) {
        server.send(DRIVER, batch(Math.min(BATCH, goal - published)));
      }
    }
    return (process.info().totalCpuDuration().orElseThrow().toNanos() - before) / 1e3;
  }

  private Batch<Report> batch(long orders) {
    List<Report> reports = new ArrayList<>(heard);
    heard.clear();
    for (int i = 0; i < orders; i++, published++) {
      OrderHeader header = new OrderHeader(ROOT.child(published), ROOT, "Crowd.echo(J)J", "");
      Payload value =
          new Payload.Inline(ByteBuffer.allocate(Long.BYTES).putLong(published).array());
      reports.add(
          new Report.Published(
              epoch,
              new OrderSpec(header, 1, 3, Needs.NONE, false, 1, false, 0, null, List.of(value))));
    }
    return new Batch<>(++sent, reports);
  }

  private void obey(Batch<Command> commands) {
    received = commands.number();
    for (Command command : commands.messages()) {
      if (command instanceof Command.Assign main) {
        epoch = main.epoch();
      } else if (command instanceof Command.Bound result) {
        Payload output = ((Outcome.Succeeded) result.outcome()).outputs().getFirst();
        sum += ByteBuffer.wrap(((Payload.Inline) output).bytes()).getLong();
        bound++;
        heard.add(new Report.Heard(epoch, result.order(), 0));
      }
    }
  }

  private void serve(long session) {
    long assigned = 0;
    long number = 0;
    Batch<Command> commands = new Batch<>(0, List.of());
    try {
      while (true) {
        List<Report> reports = new ArrayList<>();
        for (Command command : commands.messages()) {
          if (command instanceof Command.Assign order) {
            assigned++;
            Payload value = (Payload) order.order().inputs().getFirst();
            reports.add(new Report.Finished(order.epoch(), new Outcome.Succeeded(List.of(value))));
          }
        }
        int room = session >= hungry ? 0 : hungry == FEW ? ROOM : ROOM / 10;
        reports.add(new Report.Appetite(assigned + Math.min(1, room), assigned + room, 0, false));
        commands = server.exchange(session, new Batch<>(++number, reports), commands.number());
      }
    } catch (RemoteException e) {
      throw new IllegalStateException(e);
    }
  }

  private static JobSpec job() {
    return new JobSpec(
        JOB,
        "Crowd",
        List.of(),
        List.of(),
        new JobSpec.Entry("Crowd", null, List.of(), 1, Needs.NONE),
        new JobSpec.Settings(Map.of(), "en", "en", "UTC", "UTF-8"),
        DeviceChoice.JAVA,
        false);
  }
}
