package dev.behest.admin.plan;

import static java.util.Objects.requireNonNull;

import dev.behest.admin.graph.RatedGraph;
import dev.behest.admin.graph.Value;
import dev.behest.admin.graph.Vertex;
import dev.behest.protocol.DeviceChoice;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Needs;
import dev.behest.protocol.OrderId;
import dev.behest.protocol.RefusedException;
import dev.behest.server.ServerSettings;
import dev.behest.server.book.Event;
import dev.behest.server.book.Instruction;
import dev.behest.server.book.OrderBook;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Runs a rated graph in simulated time. The server's own {@link OrderBook} places the orders, with
 * its default policy, on clients that are models.
 */
final class Replay {
  /** From a client to the server, or back. */
  static final long HOP_NANOS = 50_000;

  static final long ROUND_TRIP_NANOS = 4 * HOP_NANOS;

  // The server's own time.
  private static final long NANOS_A_MESSAGE = 500;
  private static final long NANOS_A_CLIENT = 50;

  /** A step looks at every client, so a large cluster's events are taken in fewer of them. */
  private static final long CLIENT_STEPS = 2_000_000;

  private static final long LEAST_STEPS = 600;
  private static final int MOST_TICKS = 200;
  private static final int MOST_BUNDLES = 100_000;

  /** What a replay gives. */
  record Prediction(long nanos, long bytesMoved) {}

  final Cluster cluster;
  final Agenda agenda = new Agenda();
  final Links links;
  final OrderBook book =
      new OrderBook(ServerSettings.DEFAULT.policy(), ServerSettings.DEFAULT.prefetch());
  final long leastBundleNanos;

  /** The machine on which each large value was made. */
  final Map<Value, Integer> homes = new HashMap<>();

  long bytesFetched;
  int clientsUsed;

  private final List<ModelOrder> orders;
  private final List<ModelClient> clients = new ArrayList<>();
  private final Map<OrderId, ModelOrder> published = new HashMap<>();
  private final long quantum;
  private final long tickNanos;
  private List<Event> events = new ArrayList<>();
  private long serverFree;
  private long bundles;

  private Replay(RatedGraph graph, Cluster cluster) {
    this.cluster = cluster;
    long least = Math.max(graph.span(), graph.work() / cluster.allSlots());
    long steps = Math.max(LEAST_STEPS, CLIENT_STEPS / cluster.clients());
    quantum = 4L * graph.vertices().size() > steps ? least / steps : 0;
    tickNanos = Math.max(TimeUnit.SECONDS.toNanos(1), least / MOST_TICKS);
    leastBundleNanos = 1 + graph.work() / MOST_BUNDLES;
    links = new Links(cluster, agenda, least / steps);
    orders = graph.vertices().stream().map(ModelOrder::new).toList();
  }

  static Prediction of(RatedGraph graph, Cluster cluster) {
    // A client beyond these would never be given anything.
    long useful = graph.vertices().size() + graph.sum(work -> work.folded().calls());
    return new Replay(graph, cluster.withClients((int) Math.min(cluster.clients(), useful))).run();
  }

  static String nameOf(int machine) {
    return "client " + machine;
  }

  private Prediction run() {
    for (int machine = 0; machine <= cluster.caller(); machine++) {
      clients.add(new ModelClient(this, machine));
      clients.getLast().join().forEach(this::tellServer);
    }
    JobSpec job = anyJob();
    ModelOrder main = orders.getFirst();
    published.put(OrderId.root(job.id()), main);
    tellServer(new Event.Submitted(job, 1, (long) cluster.caller()));
    agenda.after(tickNanos, () -> tick(0));
    while (!main.ended.hasCome()) {
      agenda.runNext();
    }
    return new Prediction(agenda.now() - main.started, bytesFetched);
  }

  /** {@code quiet} is for how many ticks nothing else has been about to happen. */
  private void tick(int quiet) {
    int next = agenda.isEmpty() ? quiet + 1 : 0;
    if (next > MOST_TICKS) {
      throw new RefusedException("The job cannot be replayed, because its trace has gaps.");
    }
    for (int machine = 0; machine < clients.size(); machine++) {
      tellServer(new Event.Polled(machine));
    }
    tellServer(new Event.Tick());
    agenda.after(Math.max(tickNanos, agenda.now() / MOST_TICKS), () -> tick(next));
  }

  ModelOrder orderOf(Vertex vertex) {
    return orders.get(vertex.index());
  }

  ModelOrder newBundle(long nanos) {
    return new ModelOrder(new OrderId(0, ++bundles), nanos);
  }

  @Nullable ModelOrder producerOf(ModelOrder order, Predicate<ModelOrder> test) {
    for (Value input : order.inputs) {
      if (input.isOutput() && test.test(orderOf(input.source()))) {
        return orderOf(input.source());
      }
    }
    return null;
  }

  @Nullable ModelOrder blockerOf(ModelOrder order) {
    return producerOf(order, producer -> !producer.bound.hasCome());
  }

  void publish(ModelOrder order) {
    published.put(order.id, order);
  }

  ModelOrder published(OrderId id) {
    return requireNonNull(published.get(id));
  }

  void tellServer(Event event) {
    if (events.isEmpty()) {
      agenda.after(serverFree - agenda.now(), this::step);
    }
    events.add(event);
  }

  private void step() {
    List<Event> taken = events;
    events = new ArrayList<>();
    long busy = NANOS_A_CLIENT * clients.size();
    for (Instruction instruction :
        book.step(taken, 1 + TimeUnit.NANOSECONDS.toMillis(agenda.now()))) {
      if (instruction instanceof Instruction.Tell tell) {
        busy += NANOS_A_MESSAGE;
        agenda.after(
            HOP_NANOS + busy, () -> clients.get((int) tell.session()).obey(tell.command()));
      }
    }
    serverFree = agenda.now() + Math.max(busy, quantum);
  }

  private static JobSpec anyJob() {
    return new JobSpec(
        new JobId(1),
        "replay",
        List.of(),
        List.of(),
        new JobSpec.Entry("Replay", null, List.of(), 1, Needs.NONE),
        new JobSpec.Settings(Map.of(), "", "", "", ""),
        DeviceChoice.JAVA,
        false);
  }
}
