package dev.behest.protocol;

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
  int PROTOCOL_VERSION = 1;

  int DEFAULT_PORT = 7437;

  int protocolVersion() throws RemoteException;

  /**
   * Returns once the job is on disk. Its code must have been uploaded.
   *
   * @param attachedSession the session that runs the main order and gets the console, or null to
   *     let any client run it
   */
  void submit(JobSpec job, @Nullable Long attachedSession) throws RemoteException;

  /** Does nothing if the job has ended. */
  void cancel(JobId job) throws RemoteException;

  List<Client> clients() throws RemoteException;

  void join(Hello hello) throws RemoteException;

  void send(long session, Batch<Report> reports) throws RemoteException;

  /**
   * Returns the batch after {@code received}, waiting a moment for there to be one. A client that
   * stops calling this is taken for lost.
   */
  Batch<Command> receive(long session, long received) throws RemoteException;

  /** Hands back the session's orders, at no cost to their attempts. */
  void leave(long session) throws RemoteException;

  /** For these four, {@code job} is null for code, which outlives any job. */
  boolean hasData(@Nullable JobId job, DataId id) throws RemoteException;

  void writeData(@Nullable JobId job, DataId id, long offset, byte[] chunk) throws RemoteException;

  /** Checks what was written against its id, and makes it readable. */
  void sealData(@Nullable JobId job, DataId id) throws RemoteException;

  /** Returns a whole chunk, or less at the end. */
  byte[] readData(@Nullable JobId job, DataId id, long offset) throws RemoteException;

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
      @Nullable JobId onlyJob)
      implements Serializable {
    public boolean serves(JobId job) {
      return slots > 0 && (onlyJob == null || onlyJob.equals(job));
    }
  }
}
