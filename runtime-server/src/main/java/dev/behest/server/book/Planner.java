package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Command;
import dev.behest.protocol.OrderState;
import dev.behest.protocol.Payload;
import dev.behest.server.policy.Candidate;
import dev.behest.server.policy.Policy;
import dev.behest.server.policy.Task;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Places the orders for which it matters where they run, by a {@link Policy}. The rest never come
 * here.
 *
 * <p>Each round goes through the oldest ready orders and books each to its best client. If that has
 * room, the order is assigned. Otherwise it is only pencilled in, and the round is forgotten. So a
 * slow or distant client gets an order once the others have enough to do, and none at a job's end.
 */
final class Planner {
  /** What {@link Placement} has to say. */
  interface Rules {
    boolean allow(ClientEntry client, OrderEntry order);

    void assign(OrderEntry order, ClientEntry client, Step step);
  }

  private static final int LEAST_WINDOW = 64;
  private static final int MOST_WINDOW = 1024;
  private static final int WINDOW_A_SLOT = 8;
  private static final int PLANNED_WINDOW = 4096;

  final Speeds speeds = new Speeds();
  final Catalog catalog;
  private final Policy policy;
  private final int prefetch;
  private final Collection<ClientEntry> clients;
  private final Rules rules;
  private boolean mayHaveOrdersAhead;

  Planner(Policy policy, int prefetch, Collection<ClientEntry> clients, Rules rules) {
    this.policy = policy;
    this.prefetch = prefetch;
    this.clients = clients;
    this.rules = rules;
    this.catalog = new Catalog(clients);
  }

  /** Asked of each order that is about to be dealt out, so it is quick for a small one. */
  boolean wants(OrderEntry order) {
    Load load = order.load();
    return policy.placesSmallOrders()
        || (order.job.timetable != null && order.job.timetable.knows(order))
        || order.spec.needs().arePlanned()
        || (load.bytes() >= Payload.LEAST_WEIGHTY
            && (load.largest().isEmpty()
                || !load.largest().stream().allMatch(catalog::isEverywhere)))
        || (policy.waitsForBest() && speeds.dependsOnClient(order, clients));
  }

  void place(Collection<JobEntry> jobs, boolean guesses, Step step) {
    for (JobEntry job : jobs.stream().filter(job -> !job.planned.isEmpty()).toList()) {
      if (job.timetable != null) {
        job.timetable.update();
      }
      job.planned.forEach(
          (kind, queue) -> {
            if (kind.isGuess() == guesses) {
              while (placeSome(queue, job, step)) {}
            }
          });
      job.planned.values().removeIf(Deque::isEmpty);
    }
  }

  /** Takes back orders that are waiting at one client, and that an idle one would do better. */
  void recall(Step step) {
    if (!mayHaveOrdersAhead || clients.stream().noneMatch(client -> client.need() > 0)) {
      return;
    }
    OrderEntry any =
        clients.stream()
            .flatMap(
                client ->
                    client.bookings.keySet().stream().filter(order -> isWaitingAt(client, order)))
            .findAny()
            .orElse(null);
    mayHaveOrdersAhead = any != null;
    List<Outlook> outlooks = any == null ? List.of() : outlooks(any, step);
    for (Outlook holder : outlooks) {
      for (OrderEntry order : holder.queued.keySet()) {
        Choice best =
            isWaitingAt(holder.client, order) && !isOnPlan(order)
                ? choose(
                    order, outlooks, other -> other.client.need() > 0 && other.hasRoomFor(order))
                : null;
        if (best != null
            && best.outlook != holder
            && compare(taskOf(order), best.candidate, holder.staying(order)) < 0) {
          var _ = best.outlook.book(order, false);
          Booking booking = requireNonNull(holder.client.bookings.get(order));
          if (!booking.isRecalled) {
            booking.isRecalled = true;
            step.tell(holder.client, new Command.Recall(order.epoch));
          }
        }
      }
    }
  }

  /** Whether the policy has nothing against the pair. */
  boolean admits(ClientEntry client, OrderEntry order, long now) {
    return client.hello.slots() > 0
        && policy.admits(taskOf(order), new Outlook(client, round(now), order).candidateFor(order));
  }

  /** Returns whether it has used up a whole window, and so may be able to go on. */
  private boolean placeSome(Deque<OrderEntry> queue, JobEntry job, Step step) {
    OrderEntry first = JobEntry.firstReady(queue);
    if (first == null || clients.stream().noneMatch(this::mayBeOpen)) {
      return false;
    }
    List<Outlook> outlooks = outlooks(first, step);
    // Under a plan, the oldest orders may all be for one client.
    int size =
        job.timetable != null
            ? PLANNED_WINDOW
            : Math.clamp((long) WINDOW_A_SLOT * job.capacity, LEAST_WINDOW, MOST_WINDOW);
    List<OrderEntry> window = new ArrayList<>();
    while (window.size() < size && JobEntry.firstReady(queue) != null) {
      window.add(queue.removeFirst());
    }
    List<OrderEntry> oldestFirst = List.copyOf(window);
    for (int i = 0; i < window.size() && outlooks.stream().anyMatch(Outlook::isOpen); i++) {
      OrderEntry next = window.get(i);
      ClientEntry owner = job.timetable == null ? null : job.timetable.clientFor(next, step.now);
      Choice planned = owner == null ? null : choose(next, outlooks, it -> it.client == owner);
      if (owner != null && outlooks.stream().noneMatch(it -> it.client == owner)) {
        // A client that has just taken its first order may report no appetite for a moment.
        continue;
      } else if (planned != null) {
        if (planned.outlook.hasRoomFor(next)) {
          offer(next, planned.outlook, step);
        }
        continue;
      }
      Choice best =
          choose(next, outlooks, outlook -> policy.waitsForBest() || outlook.hasRoomFor(next));
      if (best != null && best.outlook.hasRoomFor(next)) {
        if (policy.waitsForBest() && best.candidate.missingBytes() > 0) {
          Collections.swap(window, i, nearest(window, i, best.outlook));
        }
        offer(window.get(i), best.outlook, step);
      } else if (best != null) {
        var _ = best.outlook.book(next, false);
      }
    }
    List<OrderEntry> left =
        oldestFirst.stream().filter(order -> order.state == OrderState.READY).toList();
    left.reversed().forEach(queue::addFirst);
    return left.isEmpty();
  }

  /** An order whose inputs are here gains nothing from waiting at the client. */
  private void offer(OrderEntry order, Outlook outlook, Step step) {
    boolean isReal = outlook.hasRoomFor(order);
    Booking booking = outlook.book(order, isReal);
    if (isReal) {
      rules.assign(order, outlook.client, step);
      outlook.client.bookings.put(order, booking);
      if (booking.isAhead) {
        mayHaveOrdersAhead = true;
        step.tell(outlook.client, new Command.Ahead(order.epoch));
      }
    }
  }

  /** The client is due an order, and may as well have one that it need not fetch so much for. */
  private int nearest(List<OrderEntry> window, int due, Outlook outlook) {
    int nearest = due;
    double least = 0.5;
    for (int i = 0; i < window.size() && least > 0; i++) {
      OrderEntry order = window.get(i);
      long bytes = order.load().bytes();
      double share =
          bytes < Payload.LEAST_WEIGHTY
              ? 1
              : (double) order.load().missingAt(outlook.client) / bytes;
      if (share < least
          && order.state == OrderState.READY
          && !isOnPlan(order)
          && admitted(order, outlook) != null) {
        nearest = i;
        least = share;
      }
    }
    return nearest;
  }

  private record Choice(Outlook outlook, Candidate candidate) {}

  private @Nullable Choice choose(
      OrderEntry order, List<Outlook> outlooks, Predicate<Outlook> among) {
    Task task = taskOf(order);
    Choice best = null;
    for (Outlook outlook : outlooks) {
      Candidate candidate = among.test(outlook) ? admitted(order, outlook) : null;
      if (candidate != null && (best == null || compare(task, candidate, best.candidate) < 0)) {
        best = new Choice(outlook, candidate);
      }
    }
    return best;
  }

  /** Of clients that the policy finds equal, one that is free comes first. */
  private int compare(Task task, Candidate one, Candidate other) {
    int sign = policy.compare(task, one, other);
    return sign != 0 ? sign : Boolean.compare(other.isFree(), one.isFree());
  }

  private @Nullable Candidate admitted(OrderEntry order, Outlook outlook) {
    Candidate candidate = rules.allow(outlook.client, order) ? outlook.candidateFor(order) : null;
    return candidate != null && policy.admits(taskOf(order), candidate) ? candidate : null;
  }

  private List<Outlook> outlooks(OrderEntry typical, Step step) {
    Outlook.Round round = round(step.now);
    return clients.stream()
        .filter(
            client ->
                client.hello.slots() > 0 && client.appetite != null && client.appetite.room() > 0)
        .map(client -> new Outlook(client, round, typical))
        .toList();
  }

  private Outlook.Round round(long now) {
    return new Outlook.Round(now / 1e3, prefetch, speeds, catalog, new HashMap<>());
  }

  private boolean mayBeOpen(ClientEntry client) {
    return client.need() > 0
        || client.room() > 0
        || (!client.bookings.isEmpty()
            && client.bookings.size() < client.hello.slots() * (1L + prefetch));
  }

  private static boolean isOnPlan(OrderEntry order) {
    return order.awaitsClientSince != 0;
  }

  private static boolean isWaitingAt(ClientEntry client, OrderEntry order) {
    Booking booking = requireNonNull(client.bookings.get(order));
    return booking.isAhead && !booking.hasStarted();
  }

  private static Task taskOf(OrderEntry order) {
    return new Task(order.spec.header().procedureName(), order.spec.needs(), order.load().bytes());
  }
}
