package dev.behest.server.policy;

/**
 * Places an order in two steps: it filters the clients, and ranks the rest. The server calls it on
 * one thread and waits for it, so it must be quick. A plug-in is found by {@link
 * java.util.ServiceLoader}.
 */
public interface Policy {
  /** What {@code server --policy} calls it. */
  String name();

  /** An order that no client is admitted for waits. */
  default boolean admits(Task task, Candidate client) {
    return true;
  }

  /** The lowest wins. Of equals, the next policy decides, and then who is free. */
  default double cost(Task task, Candidate client) {
    return 0;
  }

  /** Whether an order waits for a better client that has no room yet, though another has. */
  default boolean waitsForBest() {
    return false;
  }

  /** If not, short orders with small inputs are dealt out in turn, which is far cheaper. */
  default boolean placesSmallOrders() {
    return true;
  }

  default int compare(Task task, Candidate one, Candidate other) {
    return Double.compare(cost(task, one), cost(task, other));
  }
}
