package dev.behest.server.book;

import dev.behest.protocol.Command;
import dev.behest.protocol.Hello;
import dev.behest.protocol.Itinerary;
import dev.behest.protocol.JobId;
import dev.behest.protocol.JobSpec;
import dev.behest.protocol.Payload;
import dev.behest.protocol.Report;
import dev.behest.protocol.Want;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What can happen to the order book. */
public sealed interface Event {
  /** A new job; {@code number} is its place in the store. */
  record Submitted(JobSpec job, long number, @Nullable Long attachedSession) implements Event {}

  /** A job that the store had unfinished. It has used the positions below {@code position}. */
  record Restored(JobSpec job, boolean attached, long position) implements Event {}

  /** A session is to run a restored job's main order afresh. */
  record Resumed(JobSpec job, long session) implements Event {}

  /** A session turns out to be running a restored job's main order still. */
  record Reattached(JobId job, long session, long epoch) implements Event {}

  /** The values that nobody holds have been freed, and the clients are to be asked again. */
  record Swept(JobId job) implements Event {}

  /** A client needs a value that it could not get from its holder. */
  record Wanted(JobId job, Payload.Stored value, Want why) implements Event {}

  /** A user has a command for the client of that name. */
  record Told(String client, Command command) implements Event {}

  record Planned(JobId job, Itinerary plan) implements Event {}

  record Cancelled(JobId job) implements Event {}

  record Joined(Hello hello, String address) implements Event {}

  /** A client has asked for commands, which shows that it is alive. */
  record Polled(long session) implements Event {}

  record Reported(long session, List<Report> reports) implements Event {}

  record Left(long session) implements Event {}

  /** A second has passed for the server. While it is paused, none does. */
  record Tick() implements Event {}
}
