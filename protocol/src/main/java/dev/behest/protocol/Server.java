package dev.behest.protocol;

import dev.behest.protocol.trace.Activity;
import java.io.Serializable;
import java.rmi.RemoteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The server, as clients and commands see it. Every call is safe to repeat. The server never calls
 * a client, so one open port is all that a cluster needs.
 */
public interface Server extends Records {
  /** Changes whenever a message or a method does. */
  int PROTOCOL_VERSION = 7;

  int DEFAULT_PORT = 7437;

  int protocolVersion() throws RemoteException;

  /**
   * Returns once the job is on disk. Its code must have been uploaded.
   *
   * @param attachedSession the session that runs the main order and gets the console, or null to
   *     let any client run it. A new session of the same process gets the order afresh.
   */
  void submit(JobSpec job, @Nullable Long attachedSession) throws RemoteException;

  /** The job as it was submitted, or null if it was not started by {@code run} in this store. */
  @Nullable JobSpec specOfRun(JobId job) throws RemoteException;

  /**
   * Has the session run the main order of an unfinished job again, with this code and these
   * arguments. Throws {@link RefusedException.Unreachable} while another process still has it.
   */
  void resume(JobSpec job, long attachedSession) throws RemoteException;

  /**
   * Tells that a new session is still running the main order, under the same epoch. It must publish
   * its unbound orders again. Returns null, or how the job has ended in the meantime.
   */
  @Nullable Ending reattach(JobSpec job, long session, long epoch) throws RemoteException;

  /**
   * Leaves out any result whose values have gone. The last page is empty and ends at {@code after}.
   */
  Kept.Page kept(JobId job, OrderId parent, long after) throws RemoteException;

  /** The outputs that the cache has under the key, as values of the job, or null. */
  @Nullable List<Payload> readCache(JobId job, DataId key) throws RemoteException;

  void writeCache(JobId job, DataId key, List<Payload> outputs) throws RemoteException;

  /** Why none of the job's ready orders can be given to a client, or null if that is not so. */
  @Nullable String obstacle(JobId job) throws RemoteException;

  /** How many orders, of all jobs, could start now and have not been given to a client. */
  long readyOrders() throws RemoteException;

  /** Places the job's orders by the plan, until the job ends or the server stops. */
  void follow(JobId job, Itinerary plan) throws RemoteException;

  /** Forgets a job that has ended. Does nothing to any other. */
  void purge(JobId job) throws RemoteException;

  /** Does nothing if the job has ended. */
  void cancel(JobId job) throws RemoteException;

  List<Client> clients() throws RemoteException;

  void join(Hello hello) throws RemoteException;

  /** A batch that has overtaken the one before waits for that. */
  void send(long session, Batch<Report> reports) throws RemoteException;

  /**
   * Returns the batch after {@code received}, waiting a moment for there to be one. A client that
   * stops calling this is taken for lost.
   */
  Batch<Command> receive(long session, long received) throws RemoteException;

  /** {@link #send} and then {@link #receive}, in one trip. */
  Batch<Command> exchange(long session, Batch<Report> reports, long received)
      throws RemoteException;

  /** Hands back the session's orders, at no cost to their attempts. */
  void leave(long session) throws RemoteException;

  /** For these four, {@code job} is null for code, and may also be the space of a shelved item. */
  boolean hasData(@Nullable JobId job, DataId id) throws RemoteException;

  void writeData(@Nullable JobId job, DataId id, long offset, byte[] chunk) throws RemoteException;

  /** Checks what was written against its id, and makes it readable. */
  void sealData(@Nullable JobId job, DataId id) throws RemoteException;

  /** Returns the ranges end to end, less whatever of them lies past the end. */
  byte[] readData(@Nullable JobId job, DataId id, Ranges ranges) throws RemoteException;

  /** Sets about getting the value into the data store. To be repeated until it is there. */
  Want.Answer want(JobId job, Payload.Stored value, Want why) throws RemoteException;

  DataSettings dataSettings() throws RemoteException;

  /** Takes it that the client of that name will now fetch the value. */
  Whereabouts locate(String client, Payload.Stored value) throws RemoteException;

  /** The large values that clients have, and those that running jobs refer to. */
  List<Copies> copies() throws RemoteException;

  /** Has the client of that name fetch the value. {@link #copies} shows when it has. */
  void replicate(String client, @Nullable JobId job, Payload.Stored value) throws RemoteException;

  void evict(String client, DataId value) throws RemoteException;

  /** Adds the item, or replaces it, and returns once that is on disk. */
  void shelve(Shelved item) throws RemoteException;

  /** Those of one job, or all. The oldest come first. */
  List<Shelved> shelf(@Nullable JobId job) throws RemoteException;

  void unshelve(JobId space) throws RemoteException;

  /**
   * One joined client.
   *
   * @param ready whether it has asked for orders
   * @param assigned the orders that it holds for the server
   * @param ran the orders that it has run, its own included
   */
  record Client(
      String name,
      String address,
      long pid,
      int slots,
      int busySlots,
      boolean ready,
      int assigned,
      long ran,
      long joined,
      @Nullable JobId onlyJob,
      List<DeviceInfo> devices,
      Traffic traffic,
      Traits traits,
      List<Activity> activities)
      implements Serializable {
    public boolean serves(JobId job) {
      return slots > 0 && (onlyJob == null || onlyJob.equals(job));
    }
  }
}
