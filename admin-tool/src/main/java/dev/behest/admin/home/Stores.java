package dev.behest.admin.home;

import dev.behest.admin.view.Terminal;
import dev.behest.protocol.JobId;
import dev.behest.protocol.Records;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Server;
import dev.behest.protocol.link.Address;
import dev.behest.server.LocalServer;
import dev.behest.server.store.StoreDirectory;
import dev.behest.server.store.StoreKind;
import dev.behest.server.store.StoredRecords;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.rmi.RemoteException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The stores that a command looks at: the named server's, or else all of this home's. A store with
 * an owner is asked through it, and is then a {@link Server}. Any other is read directly.
 */
public final class Stores {
  /** Must be safe to repeat, as an owner may come or go while it is being asked. */
  public interface Question<T> {
    List<T> ask(Records store) throws IOException;
  }

  /** A question about one job. */
  public interface JobQuestion<T> {
    T ask(Records store, JobId job) throws IOException;
  }

  /** How long an owner may take to start listening, or to close. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(50);

  private final ServerOptions options;
  private final Home home = Home.current();
  private @Nullable Address connectedTo;
  private @Nullable Server connection;

  /** The jobs of stores that had no owner, and when each had last been written. */
  private final Map<StoreDirectory, Map.Entry<Long, List<Records.Job>>> idleJobs = new HashMap<>();

  public Stores(ServerOptions options) {
    this.options = options;
  }

  public <T> List<T> askAll(Question<T> question) throws IOException {
    return askAll("", question);
  }

  /** Asks only stores that have an owner, which spares opening the others. */
  public <T> List<T> askOwners(Question<T> question) throws IOException {
    return ask(directories(""), question, false);
  }

  /** {@code prefix} is a job id or enough of its start to name one job. */
  public <T> T askAbout(String prefix, JobQuestion<T> question) throws IOException {
    String start = prefix.strip().toLowerCase(Locale.ROOT);
    List<JobId> jobs =
        askAll(start, Records::jobs).stream()
            .map(Records.Job::id)
            .filter(id -> !start.isEmpty() && id.toString().startsWith(start))
            .toList();
    if (jobs.size() > 1) {
      throw new RefusedException("'%s' could be any of the jobs %s.".formatted(prefix, jobs));
    }
    if (jobs.isEmpty()) {
      throw unknown(prefix);
    }
    return askAbout(jobs.getFirst(), question);
  }

  public <T> T askAbout(JobId job, JobQuestion<T> question) throws IOException {
    List<T> answers =
        askAll(
            job.toString(),
            store -> store.status(job) == null ? List.of() : List.of(question.ask(store, job)));
    if (answers.isEmpty()) {
      throw unknown(job.toString());
    }
    return answers.getFirst();
  }

  private RefusedException unknown(String job) {
    return new RefusedException(
        "Unknown job '%s' %s. 'behest jobs' lists the jobs.".formatted(job, where()));
  }

  /**
   * All jobs, for a command that asks again and again. It opens only the stores that have changed.
   */
  public List<Records.Job> jobsOnceMore() throws IOException {
    if (options.address() != null) {
      return askAll(Records::jobs);
    }
    List<Records.Job> jobs = new ArrayList<>();
    for (StoreDirectory directory : directories("")) {
      List<Records.Job> found = ask(List.of(directory), Records::jobs, false);
      if (found.isEmpty()) {
        long written = directory.lastWritten();
        Map.Entry<Long, List<Records.Job>> known = idleJobs.get(directory);
        found =
            known != null && known.getKey() == written
                ? known.getValue()
                : ask(List.of(directory), Records::jobs, true);
        idleJobs.put(directory, Map.entry(written, found));
      }
      jobs.addAll(found);
    }
    return jobs;
  }

  public String where() {
    Address server = options.address();
    return server == null ? "in " + home.root() : "on the server at " + server;
  }

  /** Something to do with a server. */
  public interface Errand<T> {
    T run(Server server) throws IOException;
  }

  /**
   * The named server, or this home's. If that is not running, its store is opened for the errand.
   */
  public <T> T withServer(Errand<T> errand) throws IOException {
    Address address = options.address() != null ? options.address() : homeServer();
    if (address != null) {
      return errand.run(connect(address));
    }
    try (LocalServer idle =
        new LocalServer(home.serverStore(), StoreKind.H2, home.code(), home.cache())) {
      return errand.run(idle);
    }
  }

  /** Where this home's server listens, or null if it is not running. */
  public @Nullable Address homeServer() throws IOException {
    List<Address> found =
        ask(home.serverStore(), _ -> connectedTo == null ? List.of() : List.of(connectedTo), false);
    return found.isEmpty() ? null : found.getFirst();
  }

  public Address requireHomeServer() throws IOException {
    Address address = homeServer();
    if (address == null) {
      throw new RefusedException(
          "No server is running on this home. Start 'behest server', or name one with --server.");
    }
    return address;
  }

  private <T> List<T> askAll(String jobPrefix, Question<T> question) throws IOException {
    return ask(directories(jobPrefix), question, true);
  }

  private List<StoreDirectory> directories(String jobPrefix) throws IOException {
    List<StoreDirectory> directories = new ArrayList<>(List.of(home.serverStore()));
    directories.addAll(home.runStores(jobPrefix));
    return directories;
  }

  private <T> List<T> ask(List<StoreDirectory> directories, Question<T> question, boolean readIdle)
      throws IOException {
    Address server = options.address();
    if (server != null) {
      try {
        return question.ask(connect(server));
      } catch (RemoteException e) {
        // The next question may find a server that has restarted.
        connection = null;
        throw e;
      }
    }
    List<T> answers = new ArrayList<>();
    for (StoreDirectory directory : directories) {
      try {
        answers.addAll(ask(directory, question, readIdle));
      } catch (StoredRecords.Unreadable e) {
        // One damaged store must not hide the jobs of all the others.
        Terminal.note(String.valueOf(e.getMessage()));
      }
    }
    return answers;
  }

  private <T> List<T> ask(StoreDirectory directory, Question<T> question, boolean readIdle)
      throws IOException {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (Files.isDirectory(directory.path())) {
      try (Closeable share = directory.tryShare()) {
        if (share != null) {
          try (StoredRecords store = readIdle ? StoredRecords.read(directory) : null) {
            return store == null ? List.of() : question.ask(store);
          }
        }
      }
      String problem =
          "The process that has the store in " + directory.path() + " does not answer.";
      Address owner = directory.endpoint();
      try {
        if (owner != null) {
          return question.ask(connect(owner));
        }
      } catch (RemoteException | RefusedException.Unreachable e) {
        connection = null;
      }
      if (System.nanoTime() - deadline > 0) {
        throw new RefusedException(problem);
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    return List.of();
  }

  private Server connect(Address address) {
    if (connection == null || !address.equals(connectedTo)) {
      connection = options.connect(address);
      connectedTo = address;
    }
    return connection;
  }
}
