package dev.behest.server.book;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.OrderState;
import org.jspecify.annotations.Nullable;

/**
 * Which orders may be sent ahead of their inputs. An order that waits for one producer, and is all
 * that waits for it, can follow that leader to its client. The pair is serial anyway, so nothing is
 * lost but the trip to the server between them.
 *
 * <p>A client reports a leader's end before anything of its follower. So the book has a follower
 * resolved before it hears of it, and may recall one at no cost until then.
 */
final class Chains {
  private Chains() {}

  /** The order has been assigned, or something has begun to wait for it. */
  static void offer(OrderEntry order) {
    if (order.epoch != OrderEntry.NO_EPOCH && !order.dependents.isEmpty()) {
      requireNonNull(order.client).leaders.add(order);
    }
  }

  static @Nullable OrderEntry followerOf(OrderEntry leader) {
    OrderEntry next = leader.dependents.getFirst();
    boolean isOnlyLink =
        next.unreadyInputs == leader.dependents.size()
            && leader.dependents.stream().allMatch(other -> other == next);
    return isOnlyLink && next.state == OrderState.WAITING && isPlain(leader) && isPlain(next)
        ? next
        : null;
  }

  static void link(OrderEntry leader, OrderEntry follower) {
    ClientEntry client = requireNonNull(leader.client);
    leader.follower = follower;
    follower.leader = leader;
    client.followers++;
    // It starts at a moment that the book does not see.
    client.alone = null;
  }

  /** The order follows no longer, if it did. */
  static void part(OrderEntry follower) {
    if (follower.leader != null) {
      follower.leader.follower = null;
      follower.leader = null;
      requireNonNull(follower.client).followers--;
    }
  }

  /** A guess must not hold a needed order up, and a suspect has to be watched. */
  private static boolean isPlain(OrderEntry order) {
    return !order.unclaimed && order.blame == null && !order.spec.needs().arePlanned();
  }
}
