package dev.behest.server;

import dev.behest.protocol.Batch;
import dev.behest.protocol.Command;
import dev.behest.protocol.Ending;
import dev.behest.protocol.Hello;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.JobState;
import dev.behest.protocol.RefusedException;
import dev.behest.protocol.Report;
import dev.behest.server.book.Event;
import dev.behest.server.book.Instruction;
import dev.behest.server.book.OrderBook;
import dev.behest.server.book.Row;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns calls into steps of the book, and sends the instructions on to the disk and the mailboxes.
 * It owns no thread, clock or file, so a simulation runs it as it is.
 *
 * <p>The book has one writer at a time: whichever caller holds this object's lock. Handing events
 * to a thread of their own would add two wake-ups to every round trip.
 */
public final class Switchboard {
  /** The store. Each question is answered as of all the rows written so far. */
  public interface Disk {
    void write(List<Row> rows);

    boolean has(JobId job);

    @Nullable Ending endingOf(JobId job);

    /** Readies a job that {@code run} started to run again. Returns null if there is none. */
    Event.@Nullable Restored reopenRun(JobId job);

    void cleanUp(Instruction.CleanUp end);
  }

  /** A late copy of a call does not outlast this many other sessions. */
  private static final int MOST_SPENT_SESSIONS = 10_000;

  private final OrderBook book;
  private final Map<Long, Mailbox> mailboxes = new HashMap<>();

  /** Sessions that ended after they had been used. Brought back, they would not know of the gap. */
  private final SequencedSet<Long> spent = new LinkedHashSet<>();

  /** Sessions that have started their job. A repeat must not resume it after it has failed. */
  private final Set<Long> starters = new HashSet<>();

  private final Disk disk;
  private final LongSupplier clock;
  private long lastJobNumber;
  private volatile boolean closed;

  public Switchboard(OrderBook book, Disk disk, LongSupplier clock, long lastJobNumber) {
    this.book = book;
    this.disk = disk;
    this.clock = clock;
    this.lastJobNumber = lastJobNumber;
  }

  public synchronized void submit(JobSpec job, @Nullable Long attachedSession) {
    if (attachedSession != null) {
      mailbox(attachedSession);
    }
    if (!book.isRunning(job.id()) && !disk.has(job.id())) {
      step(new Event.Submitted(job, ++lastJobNumber, attachedSession));
      if (attachedSession != null) {
        starters.add(attachedSession);
      }
    } else if (attachedSession != null && !starters.contains(attachedSession)) {
      if (Ending.cancelled().equals(disk.endingOf(job.id()))) {
        throw new RefusedException("Job " + job.id() + " was cancelled.");
      }
      resume(job, attachedSession);
    }
  }

  public synchronized void resume(JobSpec job, long session) {
    mailbox(session);
    if (starters.contains(session)) {
      return;
    }
    Ending ending = disk.endingOf(job.id());
    if (ending != null && ending.state() == JobState.FINISHED) {
      throw new RefusedException(
          "Job " + job.id() + " has finished, so there is nothing to resume.");
    } else if (book.isAttachedElsewhere(job.id(), session)) {
      throw new RefusedException.Unreachable("Job " + job.id() + " is still running.");
    }
    restore(job.id());
    step(new Event.Resumed(job, session));
    starters.add(session);
  }

  public synchronized @Nullable Ending reattach(JobSpec job, long session, long epoch) {
    mailbox(session);
    Ending ending = disk.endingOf(job.id());
    if (ending != null && !ending.equals(Ending.runLost())) {
      return ending;
    }
    restore(job.id());
    if (book.isTakenOver(job.id(), session) || !book.isRunningAs(job)) {
      return Ending.failed("Another process has resumed the job.");
    }
    step(new Event.Reattached(job.id(), session, epoch));
    return null;
  }

  /** Returns whether the session is now joined. */
  public synchronized boolean join(Hello hello, String address) {
    requireOpen();
    if (spent.contains(hello.session())) {
      return false;
    }
    mailboxes.putIfAbsent(hello.session(), new Mailbox());
    step(new Event.Joined(hello, address));
    return true;
  }

  public synchronized void send(long session, Batch<Report> reports) {
    if (mailbox(session).accept(reports.number())) {
      step(new Event.Reported(session, reports.messages()));
    }
  }

  /** Takes the call as a sign of life, and returns where the session's commands arrive. */
  public synchronized Mailbox poll(long session) {
    Mailbox mailbox = mailbox(session);
    step(new Event.Polled(session));
    return mailbox;
  }

  public synchronized <T extends @Nullable Object> T ask(Function<OrderBook, T> question) {
    return question.apply(book);
  }

  public synchronized void step(Event event) {
    requireOpen();
    List<Row> rows = new ArrayList<>();
    Map<Long, List<Command>> commands = new HashMap<>();
    List<Long> disconnected = new ArrayList<>();
    List<Instruction.CleanUp> ends = new ArrayList<>();
    for (Instruction instruction : book.step(event, clock.getAsLong())) {
      switch (instruction) {
        case Row row -> rows.add(row);
        case Instruction.Tell tell ->
            commands.computeIfAbsent(tell.session(), _ -> new ArrayList<>()).add(tell.command());
        case Instruction.Disconnect disconnect -> disconnected.add(disconnect.session());
        case Instruction.CleanUp end -> ends.add(end);
      }
    }
    // First, so that whoever hears of a change and then asks the store finds it there.
    disk.write(rows);
    ends.forEach(disk::cleanUp);
    commands.forEach((session, list) -> mailbox(session).post(list));
    disconnected.forEach(this::disconnect);
  }

  boolean isClosed() {
    return closed;
  }

  void requireOpen() {
    if (closed) {
      throw new RefusedException.Unreachable("The server is stopping.");
    }
  }

  synchronized void close() {
    closed = true;
    mailboxes.values().forEach(Mailbox::close);
    mailboxes.clear();
  }

  private void restore(JobId job) {
    if (!book.isRunningAttached(job)) {
      Event.Restored found = disk.reopenRun(job);
      if (found == null) {
        throw new RefusedException("The server has no record of a run with the id " + job + ".");
      }
      step(found);
    }
  }

  private void disconnect(long session) {
    boolean wasUsed = starters.remove(session) || mailbox(session).isUsed();
    if (wasUsed && spent.add(session) && spent.size() > MOST_SPENT_SESSIONS) {
      spent.removeFirst();
    }
    mailbox(session).close();
    mailboxes.remove(session);
  }

  private Mailbox mailbox(long session) {
    Mailbox mailbox = mailboxes.get(session);
    if (mailbox == null) {
      throw new RefusedException.UnknownSession();
    }
    return mailbox;
  }
}
