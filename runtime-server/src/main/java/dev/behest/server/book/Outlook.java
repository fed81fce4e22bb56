package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Payload;
import dev.behest.protocol.Traits;
import dev.behest.server.policy.Candidate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * When one client's slots and link will be free, during one round of planning. Times are seconds
 * from now. What is late is expected to be as late again, so no order waits for ever for a client.
 */
final class Outlook {
  /** What all the clients' outlooks share. */
  record Round(
      double now, int prefetch, Speeds speeds, Catalog catalog, Map<String, Double> siteLinks) {}

  final ClientEntry client;

  /** When each of its orders that has no slot yet should get one. */
  final Map<OrderEntry, Double> queued = new LinkedHashMap<>();

  private final Round round;
  private final Traits traits;
  private final PriorityQueue<Double> slotsFree = new PriorityQueue<>();
  private double ownLink;
  private int pendingOrders;
  private long pendingBytes;
  private long pendingMemory;
  private long memoryNeeded;

  /** Whether an order has been pencilled in, which later ones must not overtake. */
  private boolean isSpokenFor;

  /** {@code typical} stands for whatever the client is running that no policy placed. */
  Outlook(ClientEntry client, Round round, OrderEntry typical) {
    this.client = client;
    this.round = round;
    this.traits = client.traits();
    long busy = Math.max(0, client.hello.slots() - client.need());
    client.bookings.forEach(
        (order, booking) -> {
          if (!order.mayBeWaiting()) {
            count(order);
            double arrival = arrivalOf(order, booking);
            if (booking.hasStarted() && slotsFree.size() < busy) {
              double from = Math.max(booking.start, booking.arrival) - round.now;
              slotsFree.add(Math.max(arrival, Math.abs(from + run(order))));
            } else if (!booking.hasStarted()) {
              queued.put(order, arrival);
            }
          }
        });
    while (slotsFree.size() < client.hello.slots()) {
      slotsFree.add(
          slotsFree.size() < busy
              ? Math.max(run(typical), round.now - client.lastProgress / 1e3)
              : 0);
    }
    queued.replaceAll(
        (order, arrival) -> {
          double start = slotsFree.remove();
          slotsFree.add(Math.max(start, arrival) + run(order));
          return start;
        });
  }

  /** Whether it might take some order now. */
  boolean isOpen() {
    return !isSpokenFor && (client.room() > 0 || client.need() > 0 || mayQueue());
  }

  /** The filters of pending orders, pending bytes, and the memory that they need. */
  boolean hasRoomFor(OrderEntry order) {
    if (isSpokenFor || memoryNeeded + order.spec.needs().memory() > traits.memory()) {
      return false;
    } else if (client.need() > 0 || client.room() > 0) {
      return true;
    }
    Load load = order.load();
    long missing = load.missingAt(client);
    return mayQueue()
        && !order.unclaimed
        && missing >= Payload.LEAST_WEIGHTY
        && pendingMemory + load.bytes() - load.onDisk() <= traits.memory() / 4
        && pendingBytes + missing <= traits.disk() / 2;
  }

  Candidate candidateFor(OrderEntry order) {
    long missing = order.load().missingAt(client);
    double queue = slotsFree.element();
    Transfer transfer = transferOf(order, missing);
    double arrival = Math.max(transfer.linkFree, round.prefetch > 0 ? 0 : queue) + transfer.seconds;
    return candidate(order, missing, queue, arrival, transfer.seconds);
  }

  /** For an order that is {@link #queued} here. */
  Candidate staying(OrderEntry order) {
    double arrival = arrivalOf(order, requireNonNull(client.bookings.get(order)));
    return candidate(
        order, 0, Math.max(Double.MIN_VALUE, requireNonNull(queued.get(order))), arrival, 0);
  }

  /** Returns what to expect, should the order really be assigned. */
  Booking book(OrderEntry order, boolean isReal) {
    Candidate candidate = candidateFor(order);
    Candidate.Seconds seconds = candidate.seconds();
    Transfer transfer = transferOf(order, candidate.missingBytes());
    double arrival = transfer.seconds == 0 ? 0 : transfer.linkFree + transfer.seconds;
    occupyLink(transfer.crossesSites, arrival);
    slotsFree.remove();
    slotsFree.add(seconds.queue() + seconds.input() + seconds.run());
    count(order);
    isSpokenFor |= !isReal;
    Booking booking =
        new Booking(
            round.now + arrival, transfer.crossesSites, client.room() == 0 && client.need() == 0);
    booking.start = client.need() > 0 ? round.now : Double.NaN;
    return booking;
  }

  private record Transfer(boolean crossesSites, double linkFree, double seconds) {}

  private Transfer transferOf(OrderEntry order, long missing) {
    if (missing == 0) {
      return new Transfer(false, 0, 0);
    }
    String site = client.site();
    long within = 0;
    for (Payload.Stored value : order.load().largest()) {
      within +=
          !client.has(value) && round.catalog.sitesOf(value).anyMatch(site::equals)
              ? value.size()
              : 0;
    }
    boolean crosses = missing > within;
    return new Transfer(
        crosses,
        Math.max(ownLink, crosses ? round.siteLinks.getOrDefault(site, 0.0) : 0),
        round.speeds.transferSeconds(site, true, (double) within)
            + round.speeds.transferSeconds(site, false, (double) (missing - within)));
  }

  private Candidate candidate(
      OrderEntry order, long missing, double queue, double arrival, double transfer) {
    return new Candidate(
        client.hello.name(),
        traits,
        client.hello.slots(),
        client.hasDeviceFor(order.job),
        queue == 0 && client.need() > 0,
        pendingOrders,
        pendingBytes,
        missing,
        new Candidate.Seconds(
            queue,
            Math.max(0, arrival - queue),
            run(order),
            round.speeds.outputSeconds(order, client),
            transfer));
  }

  private double arrivalOf(OrderEntry order, Booking booking) {
    if (order.load().largest().stream().allMatch(client::has)) {
      return 0;
    }
    double arrival = Math.abs(booking.arrival - round.now);
    occupyLink(booking.crossesSites, arrival);
    return arrival;
  }

  private void occupyLink(boolean crossesSites, double until) {
    ownLink = Math.max(ownLink, until);
    if (crossesSites) {
      round.siteLinks.merge(client.site(), until, Math::max);
    }
  }

  private void count(OrderEntry order) {
    pendingOrders++;
    pendingBytes += order.load().missingAt(client);
    pendingMemory += order.load().bytes() - order.load().onDisk();
    memoryNeeded += order.spec.needs().memory();
  }

  private boolean mayQueue() {
    return client.appetite != null
        && pendingOrders > 0
        && pendingOrders < client.hello.slots() * (1L + round.prefetch)
        && round.prefetch > 0;
  }

  private double run(OrderEntry order) {
    return round.speeds.runSeconds(order, client);
  }
}
