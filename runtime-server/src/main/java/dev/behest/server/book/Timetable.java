package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Command;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.OrderId;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Says which client a job's plan has for an order. It has none for an order that the plan does not
 * know, that the client cannot run, or that has waited far longer than the plan foresaw.
 */
final class Timetable {
  private record Entry(int sequence, Itinerary.Stop stop) {}

  private final Itinerary plan;
  private final JobEntry job;
  private final Collection<ClientEntry> clients;
  private final Map<OrderId, Entry> entries = new HashMap<>();

  /** The clients that the sequences were last mapped to, and then each sequence's. */
  private List<ClientEntry> members = List.of();

  private List<ClientEntry> owners = List.of();

  /** {@code clients} is a live view of the book. */
  Timetable(Itinerary plan, JobEntry job, Collection<ClientEntry> clients) {
    this.plan = plan;
    this.job = job;
    this.clients = clients;
    for (int i = 0; i < plan.sequences().size(); i++) {
      for (Itinerary.Stop stop : plan.sequences().get(i).orders()) {
        entries.put(stop.order(), new Entry(i, stop));
      }
    }
  }

  /** A client with slots would otherwise run the orders that it makes itself. */
  void brief(ClientEntry client, Step step) {
    if (client.hello.slots() > 0) {
      List<OrderId> away =
          entries.values().stream()
              .map(Entry::stop)
              .filter(Itinerary.Stop::travels)
              .map(Itinerary.Stop::order)
              .toList();
      step.tell(client, new Command.PlannedAway(job.spec.id(), away));
    }
  }

  boolean knows(OrderEntry order) {
    Entry entry = entries.get(order.spec.id());
    return entry != null && entry.stop.procedure().equals(order.spec.header().procedureName());
  }

  /** To be called before each round of placing. */
  void update() {
    List<ClientEntry> now =
        clients.stream()
            .filter(client -> client.hello.slots() > 0 && client.appetite != null)
            .filter(client -> client.mayServe(job))
            .toList();
    if (!now.equals(members)) {
      members = now;
      owners = now.isEmpty() ? List.of() : map(now);
    }
  }

  @Nullable ClientEntry clientFor(OrderEntry order, long now) {
    if (owners.isEmpty() || !knows(order)) {
      return null;
    }
    Entry entry = requireNonNull(entries.get(order.spec.id()));
    order.awaitsClientSince = order.awaitsClientSince == 0 ? now : order.awaitsClientSince;
    ClientEntry owner = owners.get(entry.sequence);
    boolean isLate = now - order.awaitsClientSince > 1e3 * entry.stop.patience();
    return isLate || !owner.serves(order) ? null : owner;
  }

  /** On another number of clients, the longest sequences go first to those with least to do. */
  private List<ClientEntry> map(List<ClientEntry> present) {
    List<ClientEntry> bySite =
        present.stream().sorted(Comparator.comparing(ClientEntry::site)).toList();
    List<Itinerary.Sequence> sequences = plan.sequences();
    if (bySite.size() == plan.clients()) {
      return sequences.stream().map(sequence -> bySite.get(sequence.client())).toList();
    }
    Map<ClientEntry, Double> load = new HashMap<>();
    PriorityQueue<ClientEntry> idlest =
        new PriorityQueue<>(Comparator.comparingDouble(client -> load.getOrDefault(client, 0.0)));
    idlest.addAll(bySite);
    ClientEntry[] chosen = new ClientEntry[sequences.size()];
    IntStream.range(0, chosen.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -sequences.get(i).seconds()))
        .forEach(
            i -> {
              ClientEntry client = idlest.remove();
              load.merge(client, sequences.get(i).seconds() / client.hello.slots(), Double::sum);
              idlest.add(client);
              chosen[i] = client;
            });
    return List.of(chosen);
  }
}
