package dev.behest.protocol;

import java.io.Serializable;
import java.util.List;

/**
 * A calculation plan, as a server follows it for one job.
 *
 * @param clients how many it was made for
 */
public record Itinerary(int clients, List<Sequence> sequences) implements Serializable {
  /**
   * Orders that belong on one client.
   *
   * @param client counted from 0
   * @param seconds their work
   */
  public record Sequence(int client, double seconds, List<Stop> orders) implements Serializable {}

  /**
   * One order.
   *
   * @param procedure as in {@code Main.count}. An order of another procedure is not this one.
   * @param patience the seconds for which it waits for its client, once it is ready
   * @param travels whether its caller is planned for another client
   */
  public record Stop(OrderId order, String procedure, double patience, boolean travels)
      implements Serializable {}
}
