package dev.behest.protocol;

import dev.behest.protocol.trace.Segment;
import java.io.Serializable;
import java.rmi.Remote;
import java.rmi.RemoteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a store says of its jobs, whether a server has it open or not. Times are milliseconds since
 * 1970, and 0 for "not yet". Long lists come in pages: ask again after the last position until the
 * answer is empty.
 */
public interface Records extends Remote {
  List<Job> jobs() throws RemoteException;

  @Nullable Status status(JobId job) throws RemoteException;

  List<Order> orders(JobId job, long afterPosition) throws RemoteException;

  /** The latest records of up to a few orders whose ids start with these hex digits. */
  List<OrderDetail> findOrders(String idPrefix) throws RemoteException;

  List<AccessPattern> patterns(JobId job) throws RemoteException;

  /** The first few orders that have failed. */
  List<Order> failures(JobId job) throws RemoteException;

  Segment.Page trace(JobId job, long after) throws RemoteException;

  List<Console> console(JobId job, long afterPosition) throws RemoteException;

  /**
   * One job.
   *
   * @param outputAfter the console position after which the latest attempt's output starts
   */
  record Job(
      JobId id,
      String name,
      List<String> arguments,
      JobState state,
      long submitted,
      long ended,
      @Nullable Ending ending,
      long ordersMade,
      long ordersRun,
      long outputAfter)
      implements Serializable {}

  record Status(Job job, List<Count> counts) implements Serializable {}

  /** The orders of one procedure that one client made, and those that it ran. */
  record Count(String client, String procedure, long made, long ran) implements Serializable {}

  /**
   * One recorded order.
   *
   * @param attempts how many times a client has taken it on
   */
  record Order(
      long position,
      OrderId id,
      JobId job,
      @Nullable OrderId parent,
      String procedure,
      String site,
      OrderState state,
      @Nullable String client,
      int attempts,
      long recorded,
      long started,
      long ended,
      @Nullable String failure)
      implements Serializable {}

  record OrderDetail(
      Order order, List<String> inputs, List<String> outputs, List<PortionTime> portions)
      implements Serializable {}

  record Console(long position, Printed printed) implements Serializable {}
}
