package dev.behest.client.orders;

import static java.util.Objects.requireNonNull;

import dev.behest.protocol.Input;
import dev.behest.protocol.UnreadyId;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Assigned orders that wait here for an earlier one, their leader. The server calls them back if
 * the leader does not succeed.
 */
final class Followers {
  /** A follower may cross its leader's end on the wire, so the latest ends are remembered. */
  private final @Nullable LocalOrder[] succeeded = new LocalOrder[1024];

  /** By the leader's epoch. */
  private final Map<Long, LocalOrder> waiting = new HashMap<>();

  private volatile int count;

  int count() {
    return count;
  }

  /** Returns whether the follower has its inputs. If not, it is kept for {@link #release}. */
  synchronized boolean add(LocalOrder follower) {
    LocalOrder leader = succeeded[placeOf(follower.attempt.leader)];
    if (leader != null && leader.attempt.epoch == follower.attempt.leader) {
      feed(follower, leader);
      return true;
    }
    waiting.put(follower.attempt.leader, follower);
    count = waiting.size();
    return false;
  }

  /** Returns the order that can start now that the leader has succeeded, if any. */
  synchronized @Nullable LocalOrder release(LocalOrder leader) {
    succeeded[placeOf(leader.attempt.epoch)] = leader;
    LocalOrder follower = count == 0 ? null : waiting.remove(leader.attempt.epoch);
    if (follower != null) {
      count = waiting.size();
      feed(follower, leader);
    }
    return follower;
  }

  /** Returns whether the attempt was still waiting. */
  synchronized boolean remove(Attempt attempt) {
    LocalOrder follower = waiting.get(attempt.leader);
    boolean wasWaiting = follower != null && follower.attempt == attempt;
    if (wasWaiting) {
      waiting.remove(attempt.leader);
      count = waiting.size();
    }
    return wasWaiting;
  }

  /** Lets their results, and their jobs, be collected. */
  synchronized void forgetLeaders() {
    Arrays.fill(succeeded, null);
  }

  private int placeOf(long epoch) {
    return Math.floorMod(epoch, succeeded.length);
  }

  private static void feed(LocalOrder follower, LocalOrder leader) {
    List<Input> inputs = requireNonNull(follower.assigned).inputs();
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i) instanceof UnreadyId id) {
        follower.inputs[i] =
            id.output() == 0 ? leader.binding() : leader.otherOutputs.get(id.output() - 1);
      }
    }
  }
}
