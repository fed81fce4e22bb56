package dev.behest.admin.provision;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.behest.protocol.Server;
import java.rmi.RemoteException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides how many clients a pool should have. Time is an input, and it does nothing itself. */
final class Sizing {
  /**
   * What the server has to do.
   *
   * @param ready the orders that it has and could hand out
   * @param unfinished all that jobs have made and not run, some of which may wait for others
   */
  record Load(List<Server.Client> clients, long ready, long unfinished) {
    static Load of(Server server) throws RemoteException {
      return new Load(
          server.clients(),
          server.readyOrders(),
          server.jobs().stream()
              .filter(job -> !job.state().hasEnded())
              .mapToLong(job -> Math.max(0, job.ordersMade() - job.ordersRun()))
              .sum());
    }
  }

  /** One of the pool's clients, from its submission on. */
  static final class Member {
    final String job;

    /** Null while it is not on the server. */
    Server.@Nullable Client client;

    boolean hasJoined;
    private long ran;
    private @Nullable Instant lastNeeded;

    Member(String job) {
      this.job = job;
    }
  }

  record Change(int more, List<Member> surplus) {}

  /** A burst that is over by then is not worth a wait in the queue. */
  private static final Duration SHORTAGE = Duration.ofSeconds(3);

  private final int least;
  private final int most;
  private final Duration idleTime;
  private int slotsEach;
  private @Nullable Instant shortSince;

  Sizing(int least, int most, int slotsEach, Duration idleTime) {
    this.least = least;
    this.most = most;
    this.slotsEach = slotsEach;
    this.idleTime = idleTime;
  }

  boolean isFixed() {
    return least == most;
  }

  Change decide(List<Member> members, Load load, Instant now) {
    List<Server.Client> general =
        load.clients.stream().filter(client -> client.onlyJob() == null).toList();
    long slots = load.clients.stream().mapToLong(Server.Client::slots).sum();
    boolean isShort =
        general.stream().allMatch(client -> client.busySlots() >= client.slots())
            && (load.ready > 0 || (slots > 0 && load.unfinished > slots));
    shortSince = isShort ? requireNonNullElse(shortSince, now) : null;
    members.forEach(member -> observe(member, isShort, now));
    int wanted = members.size();
    if (shortSince != null && !now.isBefore(shortSince.plus(SHORTAGE))) {
      long joined = members.stream().filter(member -> member.client != null).count();
      // What waits inside a client may be a chain, so for that the pool at most doubles.
      long forUnseen =
          Math.min(Math.max(1, joined), Math.ceilDiv(load.unfinished - slots, slotsEach));
      wanted =
          (int) Math.min(most, joined + Math.max(Math.ceilDiv(load.ready, slotsEach), forUnseen));
    }
    // With an order that none of them can run, the last idle one keeps the pool from growing again.
    int kept = Math.max(least, load.ready > 0 ? 1 : 0);
    List<Member> surplus =
        members.stream()
            .filter(member -> !now.isBefore(requireNonNull(member.lastNeeded).plus(idleTime)))
            .sorted(Comparator.comparing(member -> member.client != null))
            .limit(Math.max(0, members.size() - kept))
            .toList();
    return new Change(Math.max(0, Math.max(least, wanted) - members.size()), surplus);
  }

  private void observe(Member member, boolean isShort, Instant now) {
    Server.Client client = member.client;
    boolean isNeeded =
        client == null
            ? isShort
            : client.busySlots() > 0 || client.assigned() > 0 || client.ran() != member.ran;
    if (isNeeded || member.lastNeeded == null) {
      member.lastNeeded = now;
    }
    if (client != null) {
      member.ran = client.ran();
      slotsEach = client.slots();
    }
  }
}
